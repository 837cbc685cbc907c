package dev.opsmith.aten.pointwise;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of operators for which PyTorch has another convention at a corner than their bodies
 * would give.
 */
final class PiecewiseDerivatives {
  private PiecewiseDerivatives() {}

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
    return Ops.thresholdBackward(grad, result, 0);
  }

  private static Tensor only(Tensor condition, Tensor grad) {
    return Ops.where(condition, grad, Tensor.number(0));
  }
}
