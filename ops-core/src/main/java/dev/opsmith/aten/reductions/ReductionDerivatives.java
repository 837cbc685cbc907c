package dev.opsmith.aten.reductions;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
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
      ignores = {"keepdim", "dtype"})
  static Tensor sum(Tensor grad, @ShapeOnly Tensor self, long @Nullable [] dim) {
    return kept(grad, self, dim).expand(self.shape());
  }

  @Derivative(of = "aten::var.correction", wrt = "self", ignores = "keepdim")
  static Tensor var(Tensor grad, Tensor self, long @Nullable [] dim, @Nullable Scalar correction) {
    double count = (double) self.numel() / (double) Math.max(1, grad.numel());
    double freedom = Math.max(0, count - (correction == null ? 1 : correction.doubleValue()));
    return kept(grad, self, dim).mul(self.sub(self.mean(dim, true))).mul(2 / freedom);
  }

  @Derivative(of = "aten::prod", wrt = "self", ignores = "dtype")
  static Tensor prod(Tensor grad, Tensor self) {
    return prodAlong(grad, self.flatten(), 0).view(self.shape());
  }

  /** The product of the others, found without dividing by a zero. */
  @Derivative(
      of = "aten::prod.dim_int",
      wrt = "self",
      ignores = {"keepdim", "dtype"})
  static Tensor prodAlong(Tensor grad, Tensor self, long dim) {
    long[] dims = {dim};
    Tensor isZero = self.eq(0);
    Tensor factors = self.to(grad.dtype()).maskedFill(isZero, 1);
    Tensor others = factors.prod(dim, true).div(factors);
    return kept(grad, self, dims).mul(others.maskedFill(isZero.sum(dims, true).gt(isZero), 0));
  }

  @Derivative(of = "aten::cumsum", wrt = "self", ignores = "dtype")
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
    Tensor wide = self.to(grad.dtype());
    Tensor zerosSoFar = wide.eq(0).cumsum(dim);
    Tensor isFirstZero = wide.eq(0).logicalAnd(zerosSoFar.eq(1));
    Tensor isBefore = zerosSoFar.eq(0);
    // Past the first zero of a line, no element changes any product.
    Tensor before =
        cumsum(grad.mul(wide.cumprod(dim)), dim).div(wide.maskedFill(isBefore.logicalNot(), 1));
    Tensor atZero = cumsum(grad.mul(wide.maskedFill(isFirstZero, 1).cumprod(dim)), dim);
    return Ops.where(isBefore, before, atZero.maskedFill(isFirstZero.logicalNot(), 0));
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
}
