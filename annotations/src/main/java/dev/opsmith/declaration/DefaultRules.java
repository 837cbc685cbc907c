package dev.opsmith.declaration;

import dev.opsmith.declaration.Finding.Part;
import dev.opsmith.declaration.OperatorDraft.Parameter;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Literal;
import dev.opsmith.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which defaults a parameter can have, and where. */
final class DefaultRules {
  private DefaultRules() {}

  static List<Finding> check(OperatorDraft draft) {
    List<Finding> findings = new ArrayList<>();
    Parameter defaulted = null;
    for (int i = 0; i < draft.parameters().size(); i++) {
      Parameter parameter = draft.parameters().get(i);
      String text = parameter.defaultValue();
      if (text != null) {
        check(parameter, i, text).ifPresent(findings::add);
        defaulted = parameter;
      } else if (defaulted != null && !draft.isKeywordOnly(i)) {
        findings.add(
            Finding.of(
                ProblemKind.REQUIRED_AFTER_DEFAULT,
                Part.PARAMETER,
                i,
                parameter.name(),
                defaulted.name()));
      }
    }
    return findings;
  }

  private static Optional<Finding> check(Parameter parameter, int index, String text) {
    Type type = parameter.type();
    Literal literal;
    try {
      literal = Literal.parse(text);
    } catch (SyntaxException e) {
      if (e.reason().equals(Literal.TOO_SMALL)) {
        String advice =
            "PyTorch's parser refuses a subnormal number. Write 0, or a magnitude of at least 2.2250738585072014e-308.";
        return found(ProblemKind.DEFAULT_RANGE, index, text, type, advice);
      }
      return e.reason().equals(Literal.OUT_OF_RANGE)
          ? found(ProblemKind.DEFAULT_RANGE, index, text, type, "Write a number that 64 bits hold.")
          : found(ProblemKind.DEFAULT_SYNTAX, index, '"' + text + '"', e.reason(), advice(type));
    }
    if (literal instanceof Literal.None) {
      return type.isOptional()
          ? Optional.empty()
          : found(ProblemKind.DEFAULT_NOT_NULLABLE, index, parameter.name(), advice(type));
    }
    if (Defaults.value(type, literal).isEmpty()) {
      return found(ProblemKind.DEFAULT_TYPE, index, text, type, advice(type));
    }
    // As in ATen, int[1] means "one or more", and [] leaves the value to the kernel.
    int length = type.length().orElse(1);
    int given = literal instanceof Literal.Items list ? list.items().size() : 0;
    return length > 1 && given > 0 && given != length
        ? found(ProblemKind.DEFAULT_LENGTH, index, text, given, type, length)
        : Optional.empty();
  }

  private static Optional<Finding> found(ProblemKind mistake, int index, Object... details) {
    return Optional.of(Finding.of(mistake, Part.DEFAULT, index, details));
  }

  private static String advice(Type type) {
    String onlyNone = "None, on a @Nullable parameter: this type has no other default";
    if (type.isList()) {
      return Defaults.takesListDefault(type)
          ? "a list in square brackets, each element " + advice(Type.parse(type.kind().toString()))
          : onlyNone;
    }
    return switch (type.kind()) {
      case INT -> "a whole number, such as 1";
      case FLOAT -> "a finite number, such as 0.5 or 1e-05";
      case BOOL -> "True or False";
      case SCALAR -> "a finite number, True or False";
      case STRING -> "text in quotes, such as 'mean'";
      case SCALAR_TYPE -> "the name of a dtype, such as float32, int64 or bfloat16";
      case LAYOUT -> "strided or sparse_coo";
      case MEMORY_FORMAT -> "contiguous_format, preserve_format or channels_last";
      case DEVICE -> "'cpu'";
      default -> onlyNone;
    };
  }
}
