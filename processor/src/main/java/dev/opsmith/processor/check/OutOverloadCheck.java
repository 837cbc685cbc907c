package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An out overload takes what one of its operator's functional overloads takes. */
final class OutOverloadCheck {
  /** A factory's out overload leaves these to its out argument. */
  private static final Set<String> TENSOR_OPTIONS =
      Set.of("dtype", "layout", "device", "pin_memory");

  private OutOverloadCheck() {}

  static List<Problem> check(String namespace, List<Declaration> family) {
    if (family.stream().anyMatch(Declaration::faulty)) {
      return List.of();
    }
    List<OperatorDraft> functional =
        family.stream()
            .map(Declaration::draft)
            .filter(draft -> !draft.hasOut() && !Names.isOutOverload(draft.overload()))
            .toList();
    List<Problem> problems = new ArrayList<>();
    for (Declaration declaration : family) {
      OperatorDraft out = declaration.draft();
      if (out.hasOut()
          && functional.stream().allMatch(other -> difference(out, other).isPresent())) {
        twin(out, functional)
            .map(
                twin ->
                    Finding.onMethod(
                        ProblemKind.OUT_MISMATCH,
                        namespace + "::" + out.name(),
                        namespace + "::" + twin.name(),
                        difference(out, twin).orElseThrow()))
            .ifPresent(finding -> problems.add(new Problem(declaration, finding)));
      }
    }
    return problems;
  }

  /**
   * {@code dim_out} goes with {@code dim}, and {@code out} with the unnamed or the only overload.
   */
  private static Optional<OperatorDraft> twin(OperatorDraft out, List<OperatorDraft> functional) {
    String name = out.overload().replaceFirst("(^|_)out$", "");
    return functional.stream()
        .filter(
            other -> other.overload().equals(name) || (name.isEmpty() && functional.size() == 1))
        .findFirst();
  }

  private static Optional<String> difference(OperatorDraft out, OperatorDraft functional) {
    List<String> names = out.inputs().stream().map(OperatorDraft.Parameter::name).toList();
    List<String> here = out.inputs().stream().map(OperatorDraft.Parameter::toString).toList();
    List<String> there =
        functional.inputs().stream()
            .filter(
                parameter ->
                    names.contains(parameter.name()) || !TENSOR_OPTIONS.contains(parameter.name()))
            .map(OperatorDraft.Parameter::toString)
            .toList();
    for (int i = 0; i < Math.max(here.size(), there.size()); i++) {
      String mine = i < here.size() ? "'" + here.get(i) + "'" : "nothing";
      String theirs = i < there.size() ? "'" + there.get(i) + "'" : "nothing";
      if (!mine.equals(theirs)) {
        return Optional.of("it has " + mine + " where that has " + theirs);
      }
    }
    return Optional.empty();
  }
}
