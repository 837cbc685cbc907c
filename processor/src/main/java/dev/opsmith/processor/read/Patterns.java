package dev.opsmith.processor.read;

import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.List;
import java.util.Optional;

/**
 * Reads a {@code @ReplacedBy} method, and holds it to the schema of the operator that replaces it.
 */
final class Patterns {
  private Patterns() {}

  static Optional<Extension.Member> read(ExtensionMethod method, KnownOperators targets) {
    KnownOperator target =
        method.target(targets, "value", Annotations.text(method.mirror(), "value"));
    if (target == null) {
      return Optional.empty();
    }
    Optional<String> obstacle = obstacle(target.schema());
    if (obstacle.isPresent()) {
      method.report("value", ProblemKind.INVALID_REPLACEMENT, target.name(), obstacle.get());
      return Optional.empty();
    }
    Signature signature = Signature.check(method, target, ProblemKind.PATTERN_MISMATCH);
    boolean fits = signature.parameters().size() == signature.names().size();
    String shapes = fits ? method.shapes(OperatorDraft.of(target.schema())).encode() : "";
    return method.finish(
        ExtensionEntry.Kind.PATTERN,
        target.name(),
        shapes,
        method.owner,
        signature.names(),
        signature.parameters());
  }

  private static Optional<String> obstacle(Schema schema) {
    List<Type> arguments = schema.arguments().stream().map(Argument::type).toList();
    if (arguments.stream().anyMatch(type -> type.alias().isPresent())) {
      return Optional.of("it writes to an argument, or returns a view of one");
    } else if (schema.returns().size() != 1
        || !schema.returns().get(0).type().equals(Type.parse("Tensor"))) {
      return Optional.of("it must return one tensor");
    } else if (arguments.stream()
        .anyMatch(type -> type.kind() == Type.Kind.TENSOR && type.isList())) {
      return Optional.of(
          "a list of tensors cannot be matched; take each tensor as an argument of its own");
    } else if (arguments.stream().noneMatch(type -> type.kind() == Type.Kind.TENSOR)) {
      return Optional.of("it takes no tensor");
    }
    return Optional.empty();
  }
}
