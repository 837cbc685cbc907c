package dev.opsmith.aten.pointwise;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;

/** The gradients of the smooth functions. */
final class FunctionDerivatives {
  private FunctionDerivatives() {}

  @Derivative(of = "aten::exp", wrt = "self")
  static Tensor exp(Tensor grad, Tensor result) {
    return grad.mul(result);
  }

  @Derivative(of = "aten::expm1", wrt = "self")
  static Tensor expm1(Tensor grad, Tensor result) {
    return grad.mul(result.add(1));
  }

  @Derivative(of = "aten::log", wrt = "self")
  static Tensor log(Tensor grad, Tensor self) {
    return grad.div(self);
  }

  @Derivative(of = "aten::log1p", wrt = "self")
  static Tensor log1p(Tensor grad, Tensor self) {
    return grad.div(self.add(1));
  }

  @Derivative(of = "aten::log10", wrt = "self")
  static Tensor log10(Tensor grad, Tensor self) {
    return grad.div(self.mul(Math.log(10)));
  }

  @Derivative(of = "aten::log2", wrt = "self")
  static Tensor log2(Tensor grad, Tensor self) {
    return grad.div(self.mul(Math.log(2)));
  }

  @Derivative(of = "aten::sqrt", wrt = "self")
  static Tensor sqrt(Tensor grad, Tensor result) {
    return grad.div(result.mul(2));
  }

  @Derivative(of = "aten::rsqrt", wrt = "self")
  static Tensor rsqrt(Tensor grad, Tensor result) {
    return grad.mul(result.pow(3)).mul(-0.5);
  }

  @Derivative(of = "aten::erf", wrt = "self")
  static Tensor erf(Tensor grad, Tensor self) {
    return grad.mul(self.pow(2).neg().exp()).mul(2 / Math.sqrt(Math.PI));
  }

  @Derivative(of = "aten::sin", wrt = "self")
  static Tensor sin(Tensor grad, Tensor self) {
    return grad.mul(self.cos());
  }

  @Derivative(of = "aten::cos", wrt = "self")
  static Tensor cos(Tensor grad, Tensor self) {
    return grad.neg().mul(self.sin());
  }

  @Derivative(of = "aten::tan", wrt = "self")
  static Tensor tan(Tensor grad, Tensor result) {
    return grad.mul(result.pow(2).add(1));
  }

  @Derivative(of = "aten::asin", wrt = "self")
  static Tensor asin(Tensor grad, Tensor self) {
    return grad.mul(oneMinus(self.pow(2)).rsqrt());
  }

  @Derivative(of = "aten::acos", wrt = "self")
  static Tensor acos(Tensor grad, Tensor self) {
    return asin(grad, self).neg();
  }

  @Derivative(of = "aten::atan", wrt = "self")
  static Tensor atan(Tensor grad, Tensor self) {
    return grad.div(self.pow(2).add(1));
  }

  @Derivative(of = "aten::atan2", wrt = "self")
  static Tensor atan2Self(Tensor grad, Tensor self, Tensor other) {
    Tensor square = self.to(grad.dtype()).pow(2).add(other.to(grad.dtype()).pow(2));
    return grad.mul(other).div(square).maskedFill(square.eq(0), 0);
  }

  @Derivative(of = "aten::atan2", wrt = "other")
  static Tensor atan2Other(Tensor grad, Tensor self, Tensor other) {
    return atan2Self(grad, /* self= */ other, /* other= */ self).neg();
  }

  @Derivative(of = "aten::sinh", wrt = "self")
  static Tensor sinh(Tensor grad, Tensor self) {
    return grad.mul(self.cosh());
  }

  @Derivative(of = "aten::cosh", wrt = "self")
  static Tensor cosh(Tensor grad, Tensor self) {
    return grad.mul(self.sinh());
  }

  @Derivative(of = "aten::tanh", wrt = "self")
  static Tensor tanh(Tensor grad, Tensor result) {
    return grad.mul(oneMinus(result.pow(2)));
  }

  @Derivative(of = "aten::asinh", wrt = "self")
  static Tensor asinh(Tensor grad, Tensor self) {
    return grad.mul(self.pow(2).add(1).rsqrt());
  }

  @Derivative(of = "aten::acosh", wrt = "self")
  static Tensor acosh(Tensor grad, Tensor self) {
    return grad.mul(self.pow(2).sub(1).rsqrt());
  }

  @Derivative(of = "aten::atanh", wrt = "self")
  static Tensor atanh(Tensor grad, Tensor self) {
    return grad.div(oneMinus(self.pow(2)));
  }

  @Derivative(of = "aten::sigmoid", wrt = "self")
  static Tensor sigmoid(Tensor grad, Tensor result) {
    return grad.mul(result).mul(oneMinus(result));
  }

  @Derivative(of = "aten::silu", wrt = "self")
  static Tensor silu(Tensor grad, Tensor self) {
    return gated(grad, self.sigmoid(), self);
  }

  @Derivative(of = "aten::elu", wrt = "self")
  static Tensor elu(Tensor grad, Tensor self, Scalar alpha, Scalar scale, Scalar inputScale) {
    Tensor below = self.mul(inputScale).exp().mul(alpha.doubleValue() * inputScale.doubleValue());
    return grad.mul(scale).mul(below.maskedFill(self.gt(0), 1));
  }

  @Derivative(of = "aten::gelu", wrt = "self")
  static Tensor gelu(Tensor grad, Tensor self, String approximate) {
    Tensor square = self.pow(2);
    if (approximate.equals("tanh")) {
      Tensor scaled = self.mul(Math.sqrt(8 / Math.PI));
      return gated(
          grad,
          scaled.mul(square.mul(0.044715).add(1)).sigmoid(),
          scaled.mul(square.mul(3 * 0.044715).add(1)));
    }
    Tensor density = square.mul(-0.5).exp().div(Math.sqrt(2 * Math.PI));
    return grad.mul(self.mul(Math.sqrt(0.5)).erf().add(1).div(2).add(self.mul(density)));
  }

  /** For {@code x * sigmoid(f(x))}, given that sigmoid and {@code x * f'(x)}. */
  private static Tensor gated(Tensor grad, Tensor gate, Tensor slope) {
    return grad.mul(gate).mul(slope.mul(oneMinus(gate)).add(1));
  }

  private static Tensor oneMinus(Tensor value) {
    return Tensor.number(1).sub(value);
  }
}
