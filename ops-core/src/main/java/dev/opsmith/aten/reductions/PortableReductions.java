package dev.opsmith.aten.reductions;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.Precision;
import org.jspecify.annotations.Nullable;

/** Reductions that a backend may leave out, since others give the same values. */
final class PortableReductions {
  private PortableReductions() {}

  @Kernel(value = "aten::amin", backend = Backend.class)
  static Tensor amin(Tensor self, long[] dim, boolean keepdim) {
    return reversed(reversed(self).amax(dim, keepdim));
  }

  @Kernel(value = "aten::argmax", backend = Backend.class)
  static Tensor argmax(Tensor self, @Nullable Long dim, boolean keepdim) {
    Tensor lines = dim == null || self.dim() == 0 ? self.flatten() : self.movedim(dim, -1);
    long length = lines.size(-1);
    Tensor isBest = lines.eq(lines.amax(new long[] {-1}, true)).logicalOr(lines.ne(lines));
    // Counting down makes the first of several best elements the largest.
    Tensor countdown = Ops.arange(length, 0, -1, null, null, self.device());
    Tensor first = countdown.mul(isBest).amax(new long[] {-1}, false).rsub(length);
    Tensor result = ReductionShapes.argmax(self, dim, keepdim);
    return result.copy_(first.view(result.shape()));
  }

  @Kernel(value = "aten::argmin", backend = Backend.class)
  static Tensor argmin(Tensor self, @Nullable Long dim, boolean keepdim) {
    return reversed(self).argmax(dim, keepdim);
  }

  @Kernel(value = "aten::any.dims", backend = Backend.class)
  static Tensor any(Tensor self, long @Nullable [] dim, boolean keepdim) {
    Tensor truths = self.to(DType.BOOL);
    Tensor counts = dim != null && dim.length == 0 ? truths : truths.sum(dim, keepdim);
    return ReductionShapes.any(self, dim, keepdim).copy_(counts.to(DType.BOOL));
  }

  @Kernel(value = "aten::prod", backend = Backend.class)
  static Tensor prod(Tensor self, @Nullable DType dtype) {
    return self.flatten().prod(0, false, dtype);
  }

  @Kernel(value = "aten::var.correction", backend = Backend.class)
  static Tensor var(
      Tensor self, long @Nullable [] dim, @Nullable Scalar correction, boolean keepdim) {
    Tensor wide = Precision.widen(self);
    Tensor deviations = wide.sub(wide.mean(dim, true));
    Tensor squares = deviations.mul(deviations).sum(dim, keepdim);
    long count = self.numel() / Math.max(1, squares.numel());
    double lost = correction == null ? 1 : correction.doubleValue();
    return squares
        .div(count == 0 ? Double.NaN : Math.max(0, (double) count - lost))
        .to(self.dtype());
  }

  @Kernel(value = "aten::cummin", backend = Backend.class)
  static Selection cummin(Tensor self, long dim) {
    Selection reversed = reversed(self).cummax(dim);
    return new Selection(reversed(reversed.values()), reversed.indices());
  }

  /**
   * Reverses the order of the values. The least integer has no negative, but it has a complement.
   */
  private static Tensor reversed(Tensor tensor) {
    return tensor.dtype().realType().isFloatingPoint() ? tensor.neg() : tensor.bitwiseNot();
  }
}
