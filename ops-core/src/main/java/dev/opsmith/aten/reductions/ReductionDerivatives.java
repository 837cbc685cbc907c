package dev.opsmith.aten.reductions;

import dev.opsmith.Scalar;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The gradients of reductions and of sorting. */
final class ReductionDerivatives {
  private ReductionDerivatives() {}

  @Derivative(
      of = "aten::sum.dim_IntList",
      wrt = "self",
      ignores = {"keepdim", "dtype"},
      complex = true)
  static Tensor sum(Tensor grad, @ShapeOnly Tensor self, long @Nullable [] dim) {
    return kept(grad, self, dim).expand(self.shape());
  }

  @Derivative(of = "aten::var.correction", wrt = "self", ignores = "keepdim")
  static Tensor var(Tensor grad, Tensor self, long @Nullable [] dim, @Nullable Scalar correction) {
    double count = (double) self.numel() / (double) Math.max(1, grad.numel());
    double freedom = Math.max(0, count - (correction == null ? 1 : correction.doubleValue()));
    return kept(grad, self, dim).mul(self.sub(self.mean(dim, true))).mul(2 / freedom);
  }

  @Derivative(of = "aten::prod", wrt = "self", ignores = "dtype", complex = true)
  static Tensor prod(Tensor grad, Tensor self) {
    return prodAlong(grad, self.flatten(), 0).view(self.shape());
  }

  /** The product of the others, found without dividing by a zero. */
  @Derivative(
      of = "aten::prod.dim_int",
      wrt = "self",
      ignores = {"keepdim", "dtype"},
      complex = true)
  static Tensor prodAlong(Tensor grad, Tensor self, long dim) {
    Tensor factors = self.to(grad.dtype());
    Tensor others =
        hasZero(self)
            ? productsBefore(factors, dim).mul(productsBefore(factors.flip(dim), dim).flip(dim))
            : factors.prod(dim, true).div(factors);
    return kept(grad, self, new long[] {dim}).mul(others);
  }

  @Derivative(of = "aten::cumsum", wrt = "self", ignores = "dtype", complex = true)
  static Tensor cumsum(Tensor grad, long dim) {
    return grad.flip(dim).cumsum(dim).flip(dim);
  }

  /** Equal extremes share the gradient. */
  @Derivative(of = "aten::amax", wrt = "self", ignores = "keepdim")
  static Tensor amax(Tensor grad, Tensor self, long[] dim, Tensor result) {
    Tensor isExtreme = self.eq(kept(result, self, dim)).logicalOr(self.isnan());
    return kept(grad, self, dim).div(isExtreme.sum(dim, true)).mul(isExtreme);
  }

  @Derivative(of = "aten::amin", wrt = "self", ignores = "keepdim")
  static Tensor amin(Tensor grad, Tensor self, long[] dim, Tensor result) {
    return amax(grad, self, dim, result);
  }

  @Derivative(
      of = "aten::topk",
      wrt = "self",
      ignores = {"largest", "sorted"})
  static Tensor topk(Tensor grad, @ShapeOnly Tensor self, long dim, Selection result) {
    return grad.newZeros(self.shape()).scatter(dim, result.indices(), grad);
  }

  @Derivative(of = "aten::cumprod", wrt = "self", ignores = "dtype")
  static Tensor cumprod(Tensor grad, Tensor self, long dim) {
    Tensor factors = self.to(grad.dtype());
    if (!hasZero(self)) {
      return cumsum(grad.mul(factors.cumprod(dim)), dim).div(factors);
    }
    // After a round, each sum has twice as many of the later gradients, each times the factors on
    // the way to it.
    Tensor sums = grad;
    Tensor carried = shifted(factors, dim, -1, 0);
    for (long reach = 1; reach < Sizes.along(self, dim); reach *= 2) {
      sums = sums.add(carried.mul(shifted(sums, dim, -reach, 0)));
      carried = carried.mul(shifted(carried, dim, -reach, 0));
    }
    return sums.mul(productsBefore(factors, dim));
  }

  @Derivative(of = "aten::logcumsumexp", wrt = "self")
  static Tensor logcumsumexp(Tensor grad, Tensor self, long dim, Tensor result) {
    // The positive and the negative gradients are added up apart, each in logarithms.
    UnaryOperator<Tensor> part =
        signed -> {
          Tensor isLeftOut = signed.le(0);
          Tensor logs =
              signed
                  .maskedFill(isLeftOut, 1)
                  .log()
                  .sub(result)
                  .maskedFill(isLeftOut, grad.dtype().min());
          return logs.flip(dim).logcumsumexp(dim).flip(dim).add(self).exp();
        };
    return part.apply(grad).sub(part.apply(grad.neg()));
  }

  @Derivative(of = "aten::cummax", wrt = "self")
  static Tensor cummax(Tensor grad, long dim, Selection result) {
    return grad.zerosLike().scatterAdd(dim, result.indices(), grad);
  }

  @Derivative(of = "aten::cummin", wrt = "self")
  static Tensor cummin(Tensor grad, long dim, Selection result) {
    return grad.zerosLike().scatterAdd(dim, result.indices(), grad);
  }

  /** A reduced tensor with the dimensions that it lost, each of size 1. */
  private static Tensor kept(Tensor reduced, Tensor self, long @Nullable [] dims) {
    boolean[] along = Arguments.dimsOrAll("", self, dims);
    return reduced.reshape(
        IntStream.range(0, along.length)
            .mapToLong(dim -> along[dim] ? 1 : self.size(dim))
            .toArray());
  }

  private static boolean hasZero(Tensor self) {
    return self.eq(0).any().item().booleanValue();
  }

  /**
   * Multiplies the elements before each one. It neither divides nor masks, so its gradients of any
   * order are right at zeros.
   */
  private static Tensor productsBefore(Tensor factors, long dim) {
    Tensor products = shifted(factors, dim, 1, 1);
    for (long reach = 1; reach < Sizes.along(factors, dim); reach *= 2) {
      products = products.mul(shifted(products, dim, reach, 1));
    }
    return products;
  }

  /** Moves the elements toward the end of a dimension, and fills the places that they leave. */
  private static Tensor shifted(Tensor values, long dim, long by, long fill) {
    if (values.dim() == 0) {
      return values.fullLike(fill);
    }
    long[] pad = new long[2 * (values.dim() - Arguments.dim(values, dim))];
    pad[pad.length - 2] = by;
    pad[pad.length - 1] = -by;
    return values.constantPadNd(pad, fill);
  }
}
