package dev.opsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.opsmith.declaration.Defaults;
import dev.opsmith.declaration.NamedConstant;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.schema.Argument;
import dev.opsmith.syntax.JavaText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Defaults as Java expressions, each of exactly its parameter's type so that it picks no other
 * stub.
 */
final class DefaultValues {
  private DefaultValues() {}

  static CodeBlock of(Argument argument, JavaType type) {
    Object value = Defaults.value(argument.type(), argument.defaultValue().orElseThrow());
    if (value == null) {
      return CodeBlock.of("($T) null", type.inStub().withoutAnnotations());
    }
    if (value instanceof List<?> values) {
      String elements =
          values.stream().map(each -> number(each, type.kind())).collect(Collectors.joining(", "));
      return CodeBlock.of("new $T {$L}", type.name(), elements);
    }
    if (value instanceof NamedConstant constant) {
      return CodeBlock.of("$T.$L", type.name(), constant.name());
    }
    TypeName name = type.name();
    return switch (type.kind()) {
      case STRING -> CodeBlock.of("$L", JavaText.literal((String) value));
      case ENUM -> CodeBlock.of("$T.$L", name, type.constant((String) value).orElseThrow());
      case DEVICE -> CodeBlock.of("$T.CPU", RuntimeClasses.DEVICE);
      case SCALAR -> CodeBlock.of("$T.of($L)", RuntimeClasses.SCALAR, number(value, type.kind()));
      default ->
          type.nullable()
              ? CodeBlock.of("$T.valueOf($L)", name.box(), number(value, type.kind()))
              : CodeBlock.of("$L", number(value, type.kind()));
    };
  }

  private static String number(Object value, JavaKind kind) {
    if (value instanceof Double real) {
      boolean isFloat = kind == JavaKind.FLOAT || kind == JavaKind.FLOAT_ARRAY;
      return isFloat ? shortest(real.floatValue(), true) + "f" : shortest(real, false);
    }
    return value
        + (value instanceof Long && kind != JavaKind.INT && kind != JavaKind.INT_ARRAY ? "L" : "");
  }

  /** {@code Double.toString} changed in JDK 19, and every JDK should write the same bytes. */
  private static String shortest(double value, boolean isFloat) {
    if (value == 0) {
      return Double.toString(value);
    }
    for (int digits = 1; ; digits++) {
      String text = new BigDecimal(value).round(new MathContext(digits)).toString();
      if ((isFloat ? Float.parseFloat(text) : Double.parseDouble(text)) == value) {
        String plain =
            Math.abs(value) >= 1 && Math.abs(value) < 1e7
                ? new BigDecimal(text).toPlainString()
                : text;
        return plain.matches("-?[0-9]+") ? plain + ".0" : plain;
      }
    }
  }
}
