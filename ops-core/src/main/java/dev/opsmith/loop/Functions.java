package dev.opsmith.loop;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionText;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Vectors;
import dev.opsmith.math.Fma;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** The methods that an expression may call. */
final class Functions {
  private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

  private Functions() {}

  static Method methodOf(Expression call) {
    String key =
        call.name() + call.operand(0).type() + call.operand(call.operands().size() - 1).type();
    Method method = METHODS.get(key);
    if (method == null) {
      method = find(call);
      METHODS.put(key, method);
    }
    return method;
  }

  /**
   * Returns the body of a function of {@code FloatMath} or {@code DoubleMath}, whose elements are
   * its parameters.
   */
  static Optional<Expression> bodyOf(Expression call) {
    return Optional.ofNullable(Bodies.TEXTS.getProperty(call.name())).map(ExpressionText::parse);
  }

  private static Method find(Expression call) {
    Class<?>[] parameters = new Class<?>[call.operands().size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = call.operand(i).type().javaType();
    }
    try {
      return owner(call.name().substring(0, call.name().indexOf('.')))
          .getMethod(call.function(), parameters);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "a pointwise body calls " + call.name() + ", which this JDK or this Opsmith lacks", e);
    }
  }

  private static Class<?> owner(String name) throws ClassNotFoundException {
    return switch (name) {
      case "FloatMath" -> FloatMath.class;
      case "DoubleMath" -> DoubleMath.class;
      case "Vectors" -> Vectors.class;
      case "Fma" -> Fma.class;
      default -> Class.forName("java.lang." + name);
    };
  }

  /** The processor writes this resource when it compiles the two classes. */
  private static final class Bodies {
    static final Properties TEXTS = read();

    private static Properties read() {
      Properties texts = new Properties();
      try (InputStream in = Functions.class.getResourceAsStream("functions.properties")) {
        // A compiler that shows no bodies writes none, and the functions are then called for each
        // element.
        if (in != null) {
          texts.load(in);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return texts;
    }
  }
}
