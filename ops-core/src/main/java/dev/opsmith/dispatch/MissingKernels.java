package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Meta;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.KernelText;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.List;

/** The exceptions for a call that a backend has no kernel for. */
final class MissingKernels {
  private MissingKernels() {}

  /** Takes what the backend lacks for running the operator's compiled body, if it has one. */
  static UnsupportedOperationException of(
      OperatorDefinition operator, Backend backend, List<String> lacked) {
    if (backend instanceof Meta) {
      return ofMeta(operator);
    }
    List<String> others = new ArrayList<>(List.of(Cpu.class.getSimpleName()));
    operator.extraKernels(backend.getClass()).stream()
        .filter(kernel -> kernel.owner() != Meta.class && kernel.owner() != Backend.class)
        .forEach(kernel -> others.add(kernel.owner().getSimpleName()));
    String name = backend.getClass().getSimpleName();
    return new UnsupportedOperationException(
        "%s has no kernel for %s; it has kernels for %s. Write:\n  %s\n  %s%s"
            .formatted(
                operator.name(),
                name,
                String.join(", ", others),
                KernelText.annotation(operator.schema(), name),
                KernelText.signature(operator.schema(), operator.resultType().getSimpleName()),
                lacked.isEmpty() || lacked.contains(operator.name())
                    ? ""
                    : "\nOr add what its compiled body needs: " + String.join(", ", lacked) + "."));
  }

  private static UnsupportedOperationException ofMeta(OperatorDefinition operator) {
    boolean canDeclare =
        operator.schema().returns().stream()
            .map(Return::type)
            .allMatch(
                type -> type.kind() == Type.Kind.TENSOR && !type.isList() && !type.isOptional());
    boolean needsData =
        operator.tags().has(Tag.DATA_DEPENDENT_SHAPE)
            || operator.tags().has(Tag.DATA_DEPENDENT_RESULT);
    return new UnsupportedOperationException(
        needsData
            ? operator.name()
                + " has a result that depends on the data, and a tensor on the meta device has no elements"
            : "%s has no kernel for Meta. %s:\n  %s\n  %s"
                .formatted(
                    operator.name(),
                    canDeclare ? "Declare its result with @Shape, or write" : "Write",
                    KernelText.annotation(operator.schema(), Meta.class.getSimpleName()),
                    KernelText.signature(
                        operator.schema(), operator.resultType().getSimpleName())));
  }

  /** Of the composites on the way, only the outermost is named, since the caller knows that one. */
  static UnsupportedOperationException inside(String composite, UnsupportedOperationException e) {
    Throwable cause = e.getCause();
    Throwable first =
        cause instanceof UnsupportedOperationException
                && String.valueOf(e.getMessage()).endsWith(": " + cause.getMessage())
            ? cause
            : e;
    boolean isNamed =
        e.getClass() != UnsupportedOperationException.class
            || String.valueOf(first.getMessage()).startsWith(composite + " ");
    return isNamed
        ? e
        : new UnsupportedOperationException(composite + ": " + first.getMessage(), first);
  }
}
