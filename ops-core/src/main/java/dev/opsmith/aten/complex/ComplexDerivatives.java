package dev.opsmith.aten.complex;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import java.util.List;

/**
 * Formulas for calls with complex tensors. The gradient of {@code x + iy} is {@code dL/dx - i
 * dL/dy} here.
 */
final class ComplexDerivatives {
  private ComplexDerivatives() {}

  @Derivative(of = "aten::view_as_real", wrt = "self", complex = true)
  static Tensor viewAsReal(Tensor grad) {
    return Ops.complex(grad.select(-1, 0), grad.select(-1, 1).neg());
  }

  @Derivative(of = "aten::view_as_complex", wrt = "self", complex = true)
  static Tensor viewAsComplex(Tensor grad) {
    return Ops.stack(List.of(grad.real(), grad.imag().neg()), -1);
  }

  @Derivative(of = "aten::abs", wrt = "self", complex = true)
  static Tensor abs(Tensor grad, Tensor self) {
    return self.conj().mul(overSize(grad, self.abs()));
  }

  @Derivative(of = "aten::angle", wrt = "self", complex = true)
  static Tensor angle(Tensor grad, Tensor self) {
    Tensor scale = overSize(grad, self.abs().square()).neg();
    return Ops.complex(self.imag().mul(scale), self.real().mul(scale));
  }

  @Derivative(of = "aten::add.Tensor", wrt = "self", ignores = "alpha", complex = true)
  static Tensor addSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::add.Tensor", wrt = "other", complex = true)
  static Tensor addOther(Tensor grad, Scalar alpha) {
    return grad.mul(alpha);
  }

  @Derivative(of = "aten::mul.Tensor", wrt = "self", complex = true)
  static Tensor mulSelf(Tensor grad, Tensor other) {
    return grad.mul(other);
  }

  @Derivative(of = "aten::mul.Tensor", wrt = "other", complex = true)
  static Tensor mulOther(Tensor grad, Tensor self) {
    return grad.mul(self);
  }

  @Derivative(of = "aten::div.Tensor", wrt = "self", complex = true)
  static Tensor divSelf(Tensor grad, Tensor other) {
    return grad.div(other);
  }

  @Derivative(of = "aten::div.Tensor", wrt = "other", complex = true)
  static Tensor divOther(Tensor grad, Tensor self, Tensor other) {
    return grad.mul(self.div(other).div(other)).neg();
  }

  @Derivative(of = "aten::neg", wrt = "self", complex = true)
  static Tensor neg(Tensor grad) {
    return grad.neg();
  }

  @Derivative(of = "aten::reciprocal", wrt = "self", complex = true)
  static Tensor reciprocal(Tensor grad, Tensor result) {
    return grad.mul(result).mul(result).neg();
  }

  @Derivative(of = "aten::pow.Tensor_Tensor", wrt = "self", complex = true)
  static Tensor powBase(Tensor grad, Tensor self, Tensor exponent) {
    Tensor wide = exponent.to(grad.dtype());
    return grad.mul(wide).mul(self.pow(Ops.where(wide.eq(0), wide, wide.sub(1))));
  }

  @Derivative(of = "aten::pow.Tensor_Tensor", wrt = "exponent", complex = true)
  static Tensor powExponent(Tensor grad, Tensor self, Tensor result) {
    Tensor wide = self.to(grad.dtype());
    Tensor size = wide.abs();
    return grad.mul(result).mul(Ops.complex(size.maskedFill(size.eq(0), 1).log(), wide.angle()));
  }

  @Derivative(of = "aten::where.self", wrt = "self", complex = true)
  static Tensor whereSelf(Tensor grad, Tensor condition) {
    return Ops.where(condition, grad, grad.newZeros());
  }

  @Derivative(of = "aten::where.self", wrt = "other", complex = true)
  static Tensor whereOther(Tensor grad, Tensor condition) {
    return Ops.where(condition, grad.newZeros(), grad);
  }

  /**
   * At zero, the gradient is taken to be zero. It comes as a complex tensor if the result was
   * written into one.
   */
  private static Tensor overSize(Tensor grad, Tensor size) {
    return grad.real().div(size.maskedFill(size.eq(0), 1));
  }
}
