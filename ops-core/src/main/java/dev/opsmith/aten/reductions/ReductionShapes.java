package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Scalar;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Reduce;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of each reduction, and allocates its result. These are the Meta kernels, and
 * the CPU's kernels call them for the tensors to fill.
 */
final class ReductionShapes {
  private ReductionShapes() {}

  @Kernel(value = "aten::amax", backend = Meta.class)
  static Tensor amax(Tensor self, long[] dim, boolean keepdim) {
    return chosen(self, dim, keepdim, self.dtype());
  }

  @Kernel(value = "aten::amin", backend = Meta.class)
  static Tensor amin(Tensor self, long[] dim, boolean keepdim) {
    return amax(self, dim, keepdim);
  }

  @Kernel(value = "aten::argmax", backend = Meta.class)
  static Tensor argmax(Tensor self, @Nullable Long dim, boolean keepdim) {
    return chosen(self, listOf(dim), keepdim, DType.INT64);
  }

  @Kernel(value = "aten::argmin", backend = Meta.class)
  static Tensor argmin(Tensor self, @Nullable Long dim, boolean keepdim) {
    return argmax(self, dim, keepdim);
  }

  @Kernel(value = "aten::any.dims", backend = Meta.class)
  static Tensor any(Tensor self, long @Nullable [] dim, boolean keepdim) {
    boolean[] along = allOrListed(self, dim);
    RealNumbers.require(self);
    return Reduce.allocate(self, along, keepdim, truthType(self));
  }

  @Kernel(value = "aten::topk", backend = Meta.class)
  static Selection topk(Tensor self, long k, long dim, boolean largest, boolean sorted) {
    check(
        k >= 0 && k <= Sizes.along(self, dim),
        "%s has no %s elements in dimension %s",
        self,
        k,
        dim);
    long[] shape = self.shape();
    if (shape.length > 0) {
      shape[Arguments.dim(self, dim)] = k;
    }
    Tensor values = Outputs.allocateOn(self.device(), self.dtype(), shape);
    RealNumbers.require(values);
    return new Selection(values, Outputs.allocateOn(self.device(), DType.INT64, shape));
  }

  @Kernel(value = "aten::sum.dim_IntList", backend = Meta.class)
  static Tensor sum(Tensor self, long @Nullable [] dim, boolean keepdim, @Nullable DType dtype) {
    return Reduce.allocate(self, Arguments.dimsOrAll(self, dim), keepdim, totalType(self, dtype));
  }

  @Kernel(value = "aten::prod", backend = Meta.class)
  static Tensor prod(Tensor self, @Nullable DType dtype) {
    return Reduce.allocate(self, Arguments.dimsOrAll(self, null), false, runningType(self, dtype));
  }

  @Kernel(value = "aten::prod.dim_int", backend = Meta.class)
  static Tensor prodAlong(Tensor self, long dim, boolean keepdim, @Nullable DType dtype) {
    return Reduce.allocate(self, Arguments.dims(self, dim), keepdim, runningType(self, dtype));
  }

  @Kernel(value = "aten::cumsum", backend = Meta.class)
  static Tensor cumsum(Tensor self, long dim, @Nullable DType dtype) {
    check(dtype != DType.BOOL, "there are no running totals in bool");
    Arguments.dim(self, dim);
    return Outputs.allocateOn(self.device(), runningType(self, dtype), self.shape());
  }

  @Kernel(value = "aten::var.correction", backend = Meta.class)
  static Tensor var(
      Tensor self, long @Nullable [] dim, @Nullable Scalar correction, boolean keepdim) {
    Arguments.anyFloating(self);
    return Reduce.allocate(self, Arguments.dimsOrAll(self, dim), keepdim, self.dtype());
  }

  @Kernel(value = "aten::std.correction", backend = Meta.class)
  static Tensor std(
      Tensor self, long @Nullable [] dim, @Nullable Scalar correction, boolean keepdim) {
    return var(self, dim, correction, keepdim);
  }

  @Kernel(value = "aten::linalg_vector_norm", backend = Meta.class)
  static Tensor norm(
      Tensor self, Scalar ord, long @Nullable [] dim, boolean keepdim, @Nullable DType dtype) {
    DType type = NormsAndVariance.normType(self, dtype);
    return Double.isInfinite(ord.doubleValue())
        ? chosen(self, dim, keepdim, type)
        : Reduce.allocate(self, Arguments.dimsOrAll(self, dim), keepdim, type);
  }

  @Kernel(value = "aten::logsumexp", backend = Meta.class)
  static Tensor logSumExp(Tensor self, long[] dim, boolean keepdim) {
    boolean[] along = Arguments.dimsOrAll(self, dim);
    RealNumbers.require(self);
    return Reduce.allocate(
        self, along, keepdim, self.dtype().isFloatingPoint() ? self.dtype() : DType.FLOAT32);
  }

  /** Returns the dimensions of {@code any} and {@code all}, for which an empty list means none. */
  static boolean[] allOrListed(Tensor self, long @Nullable [] dim) {
    return dim == null ? Arguments.dimsOrAll(self, null) : Arguments.dims(self, dim);
  }

  /** PyTorch answers a uint8 mask with uint8. */
  static DType truthType(Tensor self) {
    return Arguments.isMask(self) ? self.dtype() : DType.BOOL;
  }

  static long[] listOf(@Nullable Long dim) {
    return dim == null ? new long[0] : new long[] {dim};
  }

  @Kernel(value = "aten::cumprod", backend = Meta.class)
  static Tensor cumprod(Tensor self, long dim, @Nullable DType dtype) {
    return cumsum(self, dim, dtype);
  }

  @Kernel(value = "aten::logcumsumexp", backend = Meta.class)
  static Tensor logCumSumExp(Tensor self, long dim) {
    Arguments.anyFloating(self);
    return cumsum(self, dim, null);
  }

  @Kernel(value = "aten::cummax", backend = Meta.class)
  static Selection cummax(Tensor self, long dim) {
    Arguments.dim(self, dim);
    RealNumbers.require(self);
    return new Selection(
        Outputs.allocateOn(self.device(), self.dtype(), self.shape()),
        Outputs.allocateOn(self.device(), DType.INT64, self.shape()));
  }

  @Kernel(value = "aten::cummin", backend = Meta.class)
  static Selection cummin(Tensor self, long dim) {
    return cummax(self, dim);
  }

  /** Allocates the result of a reduction that picks one element of each line. */
  private static Tensor chosen(Tensor self, long @Nullable [] dims, boolean keepdim, DType dtype) {
    boolean[] along = Arguments.dimsOrAll(self, dims);
    for (int dim = 0; dim < along.length; dim++) {
      check(
          !along[dim] || self.size(dim) > 0,
          "%s has no elements in dimension %s to choose from",
          self,
          dim);
    }
    RealNumbers.require(self);
    return Reduce.allocate(self, along, keepdim, dtype);
  }

  private static DType totalType(Tensor self, @Nullable DType asked) {
    return asked != null
        ? asked
        : self.dtype().realType().isFloatingPoint() ? self.dtype() : DType.INT64;
  }

  /** A product and a running total cannot drop imaginary parts, as a sum can. */
  private static DType runningType(Tensor self, @Nullable DType asked) {
    DType type = totalType(self, asked);
    if (!type.isComplex()) {
      RealNumbers.require(self);
    }
    return type;
  }
}
