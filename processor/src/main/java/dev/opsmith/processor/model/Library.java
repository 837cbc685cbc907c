package dev.opsmith.processor.model;

import java.util.List;

/**
 * What the writers write from.
 *
 * @param modular whether it is part of a named module
 * @param operators in the order of their schemas as strings
 */
public record Library(
    LibraryName name, boolean modular, List<Operator> operators, List<Contribution> contributions) {
  /** Whether a composite has a CPU kernel too. */
  public boolean isFused(Operator operator) {
    return operator.isComposite()
        && contributions.stream()
            .anyMatch(each -> each.isKernel(operator.schema().name(), Core.CPU));
  }
}
