package dev.opsmith.aten.pointwise;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.kernel.Arguments;

/** Checks on {@code alpha}, the factor of the second operand of a sum. */
final class Alpha {
  private Alpha() {}

  static Scalar numeric(Scalar alpha) {
    if (alpha.dtype() == DType.BOOL) {
      throw Arguments.refuse("alpha is %s, which only suits a bool result", alpha);
    }
    return alpha;
  }

  static long whole(Scalar alpha) {
    if (alpha.dtype().isFloatingPoint()) {
      throw Arguments.refuse("alpha is %s, which only suits a floating-point result", alpha);
    }
    return alpha.longValue();
  }
}
