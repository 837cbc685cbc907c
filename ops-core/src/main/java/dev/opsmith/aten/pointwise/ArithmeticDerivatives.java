package dev.opsmith.aten.pointwise;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;

/** The gradients of sums, products, quotients and powers. */
final class ArithmeticDerivatives {
  private ArithmeticDerivatives() {}

  @Derivative(of = "aten::add.Tensor", wrt = "self", ignores = "alpha")
  static Tensor addSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::add.Tensor", wrt = "other")
  static Tensor addOther(Tensor grad, Scalar alpha) {
    return alpha.doubleValue() == 1 ? grad : grad.mul(alpha);
  }

  @Derivative(of = "aten::mul.Tensor", wrt = "self")
  static Tensor mulSelf(Tensor grad, Tensor other) {
    return grad.mul(other);
  }

  @Derivative(of = "aten::mul.Tensor", wrt = "other")
  static Tensor mulOther(Tensor grad, Tensor self) {
    return grad.mul(self);
  }

  @Derivative(of = "aten::neg", wrt = "self")
  static Tensor neg(Tensor grad) {
    return grad.neg();
  }

  @Derivative(of = "aten::div.Tensor", wrt = "self")
  static Tensor divSelf(Tensor grad, Tensor other) {
    return grad.div(other);
  }

  @Derivative(of = "aten::div.Tensor", wrt = "other")
  static Tensor divOther(Tensor grad, Tensor self, Tensor other) {
    return grad.neg().mul(self.to(grad.dtype()).div(other).div(other));
  }

  @Derivative(of = "aten::reciprocal", wrt = "self")
  static Tensor reciprocal(Tensor grad, Tensor result) {
    return grad.neg().mul(result).mul(result);
  }

  @Derivative(of = "aten::remainder.Tensor", wrt = "self")
  static Tensor remainderSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::remainder.Tensor", wrt = "other")
  static Tensor remainderOther(Tensor grad, Tensor self, Tensor other) {
    return grad.neg().mul(self.div(other, "floor"));
  }

  @Derivative(of = "aten::fmod.Tensor", wrt = "self")
  static Tensor fmodSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::fmod.Tensor", wrt = "other")
  static Tensor fmodOther(Tensor grad, Tensor self, Tensor other) {
    return grad.neg().mul(self.div(other, "trunc"));
  }

  /** The power 0 is flat everywhere, even where the power -1 is infinite. */
  @Derivative(of = "aten::pow.Tensor_Tensor", wrt = "self")
  static Tensor powSelf(Tensor grad, Tensor self, Tensor exponent) {
    Tensor power = exponent.to(grad.dtype());
    return grad.mul(power).mul(self.pow(power.sub(1))).maskedFill(power.eq(0), 0);
  }

  /** The powers of 0 are flat, though its logarithm is infinite. */
  @Derivative(of = "aten::pow.Tensor_Tensor", wrt = "exponent")
  static Tensor powExponent(Tensor grad, Tensor self, Tensor exponent, Tensor result) {
    return grad.mul(result)
        .mul(self.to(grad.dtype()).log())
        .maskedFill(self.eq(0).logicalAnd(exponent.ge(0)), 0);
  }
}
