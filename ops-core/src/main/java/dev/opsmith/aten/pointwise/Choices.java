package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.refusal;
import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operators that pick one of their operands' elements. A NaN is both the largest and the smallest.
 */
public final class Choices {
  private Choices() {}

  /** Takes {@code self} where the condition holds, and {@code other} elsewhere. */
  @Op("where")
  @Overload("self")
  @Pointwise
  public static double where(boolean condition, double self, double other) {
    return condition ? self : other;
  }

  @Pointwise
  public static long where(boolean condition, long self, long other) {
    return condition ? self : other;
  }

  /** Returns a copy with a number wherever the mask is true. */
  @Op("masked_fill")
  @Overload("Scalar")
  @Composite
  public static Tensor maskedFill(Tensor self, Tensor mask, Scalar value) {
    return within(
        "aten::masked_fill.Scalar", () -> Ops.where(mask, self.newEmpty().fill_(value), self));
  }

  /** Takes the larger of each pair. */
  @Op("maximum")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double maximum(double self, double other) {
    return Math.max(self, other);
  }

  @Pointwise
  public static long maximum(long self, long other) {
    return Math.max(self, other);
  }

  /** Takes the smaller of each pair. */
  @Op("minimum")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double minimum(double self, double other) {
    return Math.min(self, other);
  }

  @Pointwise
  public static long minimum(long self, long other) {
    return Math.min(self, other);
  }

  /** Raises each element to at least {@code min}, and then lowers it to at most {@code max}. */
  @Op("clamp")
  @Composite
  public static Tensor clamp(
      Tensor self, @Default("None") @Nullable Scalar min, @Default("None") @Nullable Scalar max) {
    return between(
        "aten::clamp",
        self,
        min == null ? null : Tensor.number(min),
        max == null ? null : Tensor.number(max));
  }

  /**
   * Raises each element to at least its {@code min}, and then lowers it to at most its {@code max}.
   */
  @Op("clamp")
  @Overload("Tensor")
  @Composite
  public static Tensor clamp(
      Tensor self, @Default("None") @Nullable Tensor min, @Default("None") @Nullable Tensor max) {
    return between("aten::clamp.Tensor", self, min, max);
  }

  /** Clamps, and keeps the dtype: for integers, the bounds lose their fractions. */
  @Op("hardtanh")
  @Composite
  public static Tensor hardtanh(
      Tensor self, @Default("-1") Scalar minVal, @Default("1") Scalar maxVal) {
    String op = "aten::hardtanh";
    require(self.dtype() != DType.BOOL, op, "there is no such operation on bool");
    return within(
        op, () -> self.clamp(self.newEmpty().fill_(minVal), self.newEmpty().fill_(maxVal)));
  }

  private static Tensor between(
      String op, Tensor self, @Nullable Tensor min, @Nullable Tensor max) {
    if (min == null || max == null) {
      if (min != null) {
        return within(op, () -> self.maximum(min));
      }
      if (max != null) {
        return within(op, () -> self.minimum(max));
      }
      throw refusal(op, "needs a min or a max for %s", self);
    }
    // Promoting two at a time could round to a narrower dtype than all three have together.
    DType dtype = Promotion.of(List.of(self, min, max));
    boolean staysExact = Promotion.of(List.of(self, min)) == dtype;
    return within(
        op,
        () ->
            (staysExact ? self.maximum(min) : self.to(dtype).maximum(min.to(self.device(), dtype)))
                .minimum(max)
                .to(dtype));
  }
}
