package dev.opsmith.aten.special;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;

/** The gradients of the special functions that PyTorch differentiates. */
final class SpecialDerivatives {
  private SpecialDerivatives() {}

  @Derivative(of = "aten::lgamma", wrt = "self")
  static Tensor lgamma(Tensor grad, Tensor self) {
    return grad.mul(self.digamma());
  }

  @Derivative(of = "aten::digamma", wrt = "self")
  static Tensor digamma(Tensor grad, Tensor self) {
    return grad.mul(Ops.polygamma(1, self));
  }

  @Derivative(of = "aten::special_zeta", wrt = "other")
  static Tensor zetaOther(Tensor grad, Tensor self, Tensor other) {
    return grad.mul(self).mul(Ops.specialZeta(self.add(1), other)).neg();
  }

  @Derivative(of = "aten::igamma", wrt = "other")
  static Tensor igammaOther(Tensor grad, Tensor self, Tensor other) {
    return grad.mul(self.sub(1).mul(other.log()).sub(other).sub(self.lgamma()).exp());
  }

  @Derivative(of = "aten::igammac", wrt = "other")
  static Tensor igammacOther(Tensor grad, Tensor self, Tensor other) {
    return igammaOther(grad, self, other).neg();
  }

  @Derivative(of = "aten::erfinv", wrt = "self")
  static Tensor erfinv(Tensor grad, Tensor result) {
    return grad.mul(result.square().exp()).mul(Math.sqrt(Math.PI) / 2);
  }

  @Derivative(of = "aten::special_erfcx", wrt = "self")
  static Tensor erfcx(Tensor grad, Tensor self, Tensor result) {
    return grad.mul(self.mul(result).mul(2).sub(2 / Math.sqrt(Math.PI)));
  }

  @Derivative(of = "aten::special_ndtri", wrt = "self")
  static Tensor ndtri(Tensor grad, Tensor result) {
    return grad.mul(result.square().div(2).exp()).mul(Math.sqrt(2 * Math.PI));
  }

  @Derivative(of = "aten::special_log_ndtr", wrt = "self")
  static Tensor logNdtr(Tensor grad, Tensor self, Tensor result) {
    return grad.mul(self.square().div(-2).sub(result).exp()).div(Math.sqrt(2 * Math.PI));
  }

  @Derivative(of = "aten::i0", wrt = "self")
  static Tensor i0(Tensor grad, Tensor self) {
    return grad.mul(Ops.specialI1(self));
  }

  @Derivative(of = "aten::special_i0e", wrt = "self")
  static Tensor i0e(Tensor grad, Tensor self, Tensor result) {
    return grad.mul(Ops.specialI1e(self).sub(self.sign().mul(result)));
  }

  @Derivative(of = "aten::special_i1", wrt = "self")
  static Tensor i1(Tensor grad, Tensor self, Tensor result) {
    return grad.mul(self.i0().sub(overArgument(result, self)));
  }

  @Derivative(of = "aten::special_i1e", wrt = "self")
  static Tensor i1e(Tensor grad, Tensor self, Tensor result) {
    return grad.mul(
        Ops.specialI0e(self).sub(overArgument(result, self)).sub(result.mul(self.sign())));
  }

  /** Divides a function of order 1 by its argument. The limit at zero is a half. */
  private static Tensor overArgument(Tensor value, Tensor x) {
    Tensor isZero = x.eq(0);
    return value.div(x.maskedFill(isZero, 1)).maskedFill(isZero, 0.5);
  }
}
