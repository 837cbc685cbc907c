package dev.opsmith.processor.check;

import dev.opsmith.declaration.Defaults;
import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * A default that fits its schema type must also fit the narrower Java type that the kernel chose.
 */
final class JavaDefaults {
  private JavaDefaults() {}

  static List<Problem> check(Declaration declaration) {
    List<Problem> problems = new ArrayList<>();
    for (int i = 0; i < declaration.draft().parameters().size(); i++) {
      OperatorDraft.Parameter parameter = declaration.draft().parameters().get(i);
      JavaType type = declaration.kernel().parameters().get(i).type();
      String text = parameter.defaultValue();
      Object value = text == null ? null : Defaults.valueIfValid(parameter.type(), text);
      if (text == null || value == null) {
        continue;
      }
      List<?> values = value instanceof List<?> list ? list : List.of(value);
      if (!values.stream().allMatch(each -> fits(type, each))) {
        String advice =
            type.members().isEmpty()
                ? "Write a value that it holds, or widen the type."
                : "Write one of " + type.members() + ".";
        problems.add(
            new Problem(
                declaration,
                Finding.of(
                    ProblemKind.DEFAULT_RANGE,
                    Finding.Part.DEFAULT,
                    i,
                    text,
                    type.name(),
                    advice)));
      }
    }
    return problems;
  }

  private static boolean fits(JavaType type, Object value) {
    return switch (type.kind()) {
      case INT, INT_ARRAY -> ((Long) value).intValue() == (Long) value;
      case FLOAT, FLOAT_ARRAY -> {
        float narrowed = ((Double) value).floatValue();
        yield Float.isFinite(narrowed) && (narrowed != 0 || (Double) value == 0);
      }
      case ENUM -> type.constant((String) value).isPresent();
      default -> true;
    };
  }
}
