package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Promotion;
import java.util.List;

/** Applies a loss's {@code reduction}: 0 for none, 1 for the mean and 2 for the sum. */
final class LossReduction {
  private static final long NONE = 0;
  private static final long MEAN = 1;
  private static final long SUM = 2;

  private LossReduction() {}

  static Tensor of(Tensor losses, long reduction, Tensor totalWeight) {
    check(
        reduction >= NONE && reduction <= SUM,
        "reduction is %s, and must be 0 (none), 1 (mean) or 2 (sum)",
        reduction);
    return reduction == NONE
        ? losses
        : reduction == MEAN ? losses.sum().div(totalWeight) : losses.sum();
  }

  /** Reduces losses of equal weight, and gives them the dtype that some arguments promote to. */
  static Tensor evenly(Tensor losses, long reduction, Tensor... arguments) {
    return of(losses, reduction, Tensor.number(losses.numel()))
        .to(Precision.floatingType(Promotion.of(List.of(arguments))));
  }

  /** Returns the gradient of each of a tensor's losses, from that of their reduction. */
  static Tensor share(Tensor grad, long reduction, Tensor elements) {
    return reduction == MEAN ? Precision.widen(grad).div(elements.numel()) : grad;
  }
}
