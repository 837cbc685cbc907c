package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.IS_NULL;
import static dev.opsmith.expression.Operation.OR;
import static dev.opsmith.expression.Operation.UNIFORM;
import static dev.opsmith.expression.Operation.UNLESS;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.ValueType;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * The state of one body's translation, which the methods that it calls share. An expression has no
 * branches, so this keeps track of when Java would reach the code that is being read, and of when
 * Java would have thrown.
 */
final class Translation {
  private static final Map<String, ValueType> BOXES =
      Map.of(
          "java.lang.Boolean", ValueType.BOOLEAN,
          "java.lang.Integer", ValueType.INT,
          "java.lang.Long", ValueType.LONG,
          "java.lang.Float", ValueType.FLOAT,
          "java.lang.Double", ValueType.DOUBLE);

  final ExpressionBuilder builder = new ExpressionBuilder();

  /** When Java reaches the code that is being read. */
  Expression reached = builder.truth(true);

  /** Whether a function of {@code Math} has been replaced by ours. */
  boolean replacesMath;

  private Expression leftToJava = builder.truth(false);

  static Optional<ValueType> typeOf(TypeKind kind) {
    return switch (kind) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> Optional.of(ValueType.valueOf(kind.name()));
      default -> Optional.empty();
    };
  }

  /** Returns the type that a box such as {@code Double} holds. */
  static Optional<ValueType> contentOf(TypeMirror type) {
    return Optional.ofNullable(BOXES.get(nameOf(type)));
  }

  /** Returns the name of a class, without the annotations of the type. */
  static String nameOf(TypeMirror type) {
    return type instanceof DeclaredType declared
        ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
        : "";
  }

  /** Notes that an element is left to the Java method if it gets here and a condition holds. */
  void leaveIf(Expression condition) {
    leftToJava = builder.apply(OR, leftToJava, builder.apply(AND, reached, condition));
  }

  /** Notes the {@code NullPointerException} that using an argument may cause. */
  void dereference(Value.Argument argument) {
    if (argument.isNullable()) {
      leaveIf(isNull(argument));
    }
  }

  Expression isNull(Value.Argument argument) {
    return builder.input(IS_NULL, ValueType.BOOLEAN, argument.number(), "");
  }

  /** Returns a primitive, or the content of a box. */
  Expression primitive(Value value) {
    if (value instanceof Value.Primitive primitive) {
      return primitive.expression();
    }
    if (value instanceof Value.Argument argument && contentOf(argument.type()).isPresent()) {
      dereference(argument);
      return builder.input(UNIFORM, contentOf(argument.type()).get(), argument.number(), "");
    }
    throw new NotCompiledException("it computes with an object");
  }

  Expression condition(Value value) {
    return convert(ValueType.BOOLEAN, value);
  }

  /** Converts as an assignment or a cast does. */
  Expression convert(ValueType type, Value value) {
    Expression expression = primitive(value);
    require((type == ValueType.BOOLEAN) == (expression.type() == ValueType.BOOLEAN));
    return builder.cast(type, expression);
  }

  /** Returns the whole expression of a body that has this result. */
  Expression finish(Expression result) {
    return builder.apply(UNLESS, leftToJava, result);
  }

  /** Stops at a mistake that javac is going to report. */
  static void require(boolean isValidJava) {
    if (!isValidJava) {
      throw new NotCompiledException("its types do not fit");
    }
  }
}
