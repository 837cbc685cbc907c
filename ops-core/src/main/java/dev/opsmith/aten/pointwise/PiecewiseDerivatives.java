package dev.opsmith.aten.pointwise;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import org.jspecify.annotations.Nullable;

/** The gradients of operators that have steps or corners. At a corner they are PyTorch's. */
final class PiecewiseDerivatives {
  private PiecewiseDerivatives() {}

  @Derivative(of = "aten::ceil", wrt = "self")
  static Tensor ceil(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::floor", wrt = "self")
  static Tensor floor(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::round", wrt = "self")
  static Tensor round(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::trunc", wrt = "self")
  static Tensor trunc(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::sign", wrt = "self")
  static Tensor sign(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::angle", wrt = "self")
  static Tensor angle(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::floor_divide", wrt = "self")
  static Tensor floorDivideSelf(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::floor_divide", wrt = "other")
  static Tensor floorDivideOther(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::abs", wrt = "self")
  static Tensor abs(Tensor grad, Tensor self) {
    return grad.mul(self.sign());
  }

  @Derivative(of = "aten::where.self", wrt = "self")
  static Tensor whereSelf(Tensor grad, Tensor condition) {
    return only(condition, grad);
  }

  @Derivative(of = "aten::where.self", wrt = "other")
  static Tensor whereOther(Tensor grad, Tensor condition) {
    return grad.maskedFill(condition, 0);
  }

  @Derivative(of = "aten::maximum", wrt = "self")
  static Tensor maximumSelf(Tensor grad, Tensor self, Tensor other) {
    return shared(grad, self, other).maskedFill(self.lt(other), 0);
  }

  @Derivative(of = "aten::maximum", wrt = "other")
  static Tensor maximumOther(Tensor grad, Tensor self, Tensor other) {
    return maximumSelf(grad, /* self= */ other, /* other= */ self);
  }

  @Derivative(of = "aten::minimum", wrt = "self")
  static Tensor minimumSelf(Tensor grad, Tensor self, Tensor other) {
    return shared(grad, self, other).maskedFill(self.gt(other), 0);
  }

  @Derivative(of = "aten::minimum", wrt = "other")
  static Tensor minimumOther(Tensor grad, Tensor self, Tensor other) {
    return minimumSelf(grad, /* self= */ other, /* other= */ self);
  }

  @Derivative(of = "aten::clamp", wrt = "self")
  static Tensor clamp(Tensor grad, Tensor self, @Nullable Scalar min, @Nullable Scalar max) {
    return clampSelf(
        grad,
        self,
        min == null ? null : Tensor.number(min),
        max == null ? null : Tensor.number(max));
  }

  @Derivative(of = "aten::clamp.Tensor", wrt = "self")
  static Tensor clampSelf(Tensor grad, Tensor self, @Nullable Tensor min, @Nullable Tensor max) {
    Tensor above = min == null ? grad : only(self.ge(min), grad);
    if (max == null) {
      return above;
    }
    // Where the bounds meet, the result is constant.
    return only(
        min == null ? self.le(max) : self.lt(max).logicalOr(self.le(max).logicalAnd(self.gt(min))),
        above);
  }

  @Derivative(of = "aten::clamp.Tensor", wrt = "min")
  static Tensor clampMin(Tensor grad, Tensor self, Tensor min, @Nullable Tensor max) {
    return only(max == null ? self.lt(min) : self.lt(min).logicalAnd(min.lt(max)), grad);
  }

  @Derivative(of = "aten::clamp.Tensor", wrt = "max")
  static Tensor clampMax(Tensor grad, Tensor self, @Nullable Tensor min, Tensor max) {
    return only(min == null ? self.gt(max) : self.gt(max).logicalOr(max.lt(min)), grad);
  }

  @Derivative(of = "aten::hardtanh", wrt = "self")
  static Tensor hardtanh(Tensor grad, Tensor self, Scalar minVal, Scalar maxVal) {
    return grad.maskedFill(self.le(minVal).logicalOr(self.ge(maxVal)), 0);
  }

  @Derivative(of = "aten::relu", wrt = "self")
  static Tensor relu(Tensor grad, Tensor result) {
    return grad.maskedFill(result.le(0), 0);
  }

  @Derivative(of = "aten::leaky_relu", wrt = "self")
  static Tensor leakyRelu(Tensor grad, Tensor self, Scalar negativeSlope) {
    return Ops.where(self.gt(0), grad, grad.mul(negativeSlope));
  }

  @Derivative(of = "aten::hardsigmoid", wrt = "self")
  static Tensor hardsigmoid(Tensor grad, Tensor self) {
    return only(self.abs().lt(3), grad.div(6));
  }

  @Derivative(of = "aten::hardswish", wrt = "self")
  static Tensor hardswish(Tensor grad, Tensor self) {
    return Ops.where(self.lt(3), only(self.gt(-3), grad.mul(self.div(3).add(0.5))), grad);
  }

  private static Tensor only(Tensor condition, Tensor grad) {
    return Ops.where(condition, grad, Tensor.number(0));
  }

  /** A tie gives each half. */
  private static Tensor shared(Tensor grad, Tensor self, Tensor other) {
    return Ops.where(self.eq(other), grad.div(2), grad);
  }
}
