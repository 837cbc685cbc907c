package dev.opsmith.processor.check;

import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.processor.model.Operator;
import java.util.List;

/** Holds a written out or in-place overload to the shapes that its functional overload declares. */
final class InheritedShapes {
  private InheritedShapes() {}

  /** Returns the operators in the same order. One that declares shapes of its own keeps those. */
  static List<Operator> apply(List<Operator> operators) {
    List<Operator> shaped =
        operators.stream().filter(each -> !each.kernel().shapes().arguments().isEmpty()).toList();
    return operators.stream()
        .map(each -> each.kernel().shapes().isEmpty() ? inherit(each, shaped) : each)
        .toList();
  }

  private static Operator inherit(Operator variant, List<Operator> shaped) {
    return shaped.stream()
        .filter(functional -> OperatorVariants.isFormOf(variant.schema(), functional.schema()))
        .findFirst()
        .map(
            functional ->
                variant.with(
                    variant
                        .kernel()
                        .with(
                            new DeclaredShapes(
                                functional.kernel().shapes().arguments(), List.of()))))
        .orElse(variant);
  }
}
