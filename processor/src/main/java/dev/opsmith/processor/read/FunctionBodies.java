package dev.opsmith.processor.read;

import dev.opsmith.expression.Narrowing;
import dev.opsmith.processor.body.BodyCompiler;
import dev.opsmith.processor.body.NotCompiledException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Compiles {@code FloatMath} and {@code DoubleMath} when Opsmith itself is built. The run time
 * makes each function's vector form from this, so no function is written twice, and users' jars
 * hold only the calls.
 */
public final class FunctionBodies {
  /** Where the run time looks for the text. */
  public static final String RESOURCE = "dev/opsmith/loop/functions.properties";

  private static final List<String> CLASSES =
      List.of("dev.opsmith.kernel.FloatMath", "dev.opsmith.kernel.DoubleMath");

  private FunctionBodies() {}

  /** Returns a line for each function, or nothing if this compilation does not have the classes. */
  public static Optional<String> read(Compilation compilation) {
    if (!CLASSES.stream().allMatch(compilation::isCompiling)) {
      return Optional.empty();
    }
    return BodyCompiler.of(
            compilation.environment(), compilation::findType, type -> Optional.empty())
        .map(
            compiler -> {
              StringBuilder text = new StringBuilder();
              for (String name : CLASSES) {
                TypeElement type = Objects.requireNonNull(compilation.findType(name));
                ElementFilter.methodsIn(type.getEnclosedElements())
                    .forEach(method -> text.append(line(compiler, type, method)));
              }
              return text.toString();
            });
  }

  private static String line(BodyCompiler compiler, TypeElement type, ExecutableElement method) {
    String name = type.getSimpleName() + "." + method.getSimpleName();
    try {
      return name + "=" + Narrowing.of(compiler.compileFunction(method)) + "\n";
    } catch (NotCompiledException e) {
      throw new IllegalStateException(
          name + " cannot be compiled, at " + e.source() + ":" + e.line(), e);
    }
  }
}
