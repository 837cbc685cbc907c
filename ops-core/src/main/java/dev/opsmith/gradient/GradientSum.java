package dev.opsmith.gradient;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.state.TensorAccess;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sum of the gradients that one output of a node has been sent during a backward pass. */
final class GradientSum {
  private @Nullable Tensor total;

  /** Whether nothing else refers to the total's elements, so that they may be changed in place. */
  private boolean isOwn;

  /** Returns the sum, or null if nothing has been sent. */
  @Nullable Tensor value() {
    return total;
  }

  /**
   * Returns the sum as a row-major tensor that nothing else refers to. Something must have been
   * sent.
   */
  Tensor take() {
    Tensor sum = Objects.requireNonNull(total);
    return isOwn && sum.isContiguous() && TensorAccess.state(sum).storage.size() == sum.numel()
        ? sum
        : copy();
  }

  /** Does the same, for a sum that is still to be used. */
  Tensor copy() {
    return Objects.requireNonNull(total).clone(MemoryFormat.CONTIGUOUS);
  }

  /** Adds a gradient that others may still read. */
  void add(Tensor gradient) {
    if (total == null) {
      total = gradient;
    } else {
      total = isOwn ? total.add_(gradient) : total.add(gradient);
      isOwn = true;
    }
  }

  /** Adds a gradient that the sender has no more use for, and whose elements do not overlap. */
  void adopt(Tensor gradient) {
    total = total == null ? gradient : gradient.add_(total);
    isOwn = true;
  }

  /**
   * Returns the sum as a tensor to change in place. It starts as {@code zeros} if there is none.
   */
  Tensor writable(Supplier<Tensor> zeros) {
    if (total == null) {
      total = zeros.get();
    } else if (!isOwn) {
      total = total.clone();
    }
    isOwn = true;
    return total;
  }

  /** Does the same with the strides of a dense geometry, and the dtype and device of a model. */
  Tensor writable(ViewGeometry layout, Tensor model) {
    if (total == null || !isOwn || !layout.hasStridesOf(total)) {
      Tensor room = layout.zerosLike(model);
      total = total == null ? room : room.copy_(total);
      isOwn = true;
    }
    return total;
  }
}
