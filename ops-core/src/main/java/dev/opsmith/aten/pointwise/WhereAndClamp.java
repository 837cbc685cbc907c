package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operators that pick one of their operands' elements. A NaN is both the largest and the smallest.
 */
public final class WhereAndClamp {
  private WhereAndClamp() {}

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

  @Pointwise
  public static ComplexNumber where(boolean condition, ComplexNumber self, ComplexNumber other) {
    return condition ? self : other;
  }

  /** Returns a copy with a number wherever the mask is true. */
  @Op(value = "masked_fill", variants = Op.Variant.IN_PLACE)
  @Overload("Scalar")
  @Composite
  public static Tensor maskedFill(Tensor self, Tensor mask, Scalar value) {
    return Ops.where(mask, self.newEmpty().fill_(value), self);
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
  @Op(value = "clamp", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clamp(
      Tensor self, @Default("None") @Nullable Scalar min, @Default("None") @Nullable Scalar max) {
    return between(
        self,
        min == null ? null : bound(self, min, true),
        max == null ? null : bound(self, max, false));
  }

  /**
   * Raises each element to at least its {@code min}, and then lowers it to at most its {@code max}.
   */
  @Op("clamp")
  @Overload("Tensor")
  @Composite
  public static Tensor clamp(
      Tensor self, @Default("None") @Nullable Tensor min, @Default("None") @Nullable Tensor max) {
    return between(self, min, max);
  }

  /** Clamps, and keeps the dtype: for integers, the bounds lose their fractions. */
  @Op(value = "hardtanh", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor hardtanh(
      Tensor self, @Default("-1") Scalar minVal, @Default("1") Scalar maxVal) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self.clamp(self.newEmpty().fill_(minVal), self.newEmpty().fill_(maxVal));
  }

  /** Takes a number where the condition holds, and {@code other} elsewhere. */
  @Op("where")
  @Overload("ScalarSelf")
  @Composite
  public static Tensor where(Tensor condition, Scalar self, Tensor other) {
    return Ops.where(condition, Tensor.number(self), other);
  }

  /** Takes {@code self} where the condition holds, and a number elsewhere. */
  @Op("where")
  @Overload("ScalarOther")
  @Composite
  public static Tensor where(Tensor condition, Tensor self, Scalar other) {
    return Ops.where(condition, self, Tensor.number(other));
  }

  /** Takes one number where the condition holds, and another elsewhere. */
  @Op("where")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor where(Tensor condition, Scalar self, Scalar other) {
    return Ops.where(condition, Tensor.number(self), Tensor.number(other));
  }

  /** Returns a copy with the element of a tensor with no dimensions wherever the mask is true. */
  @Op("masked_fill")
  @Overload("Tensor")
  @Composite
  public static Tensor maskedFill(Tensor self, Tensor mask, Tensor value) {
    return Ops.where(mask, self.newEmpty().fill_(value), self);
  }

  /** Another name for {@code maximum}. */
  @Op("max")
  @Overload("other")
  @Composite
  public static Tensor max(Tensor self, Tensor other) {
    return self.maximum(other);
  }

  /** Another name for {@code minimum}. */
  @Op("min")
  @Overload("other")
  @Composite
  public static Tensor min(Tensor self, Tensor other) {
    return self.minimum(other);
  }

  /** Raises each element to at least a number. */
  @Op(value = "clamp_min", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clampMin(Tensor self, Scalar min) {
    return self.clamp(min);
  }

  /** Lowers each element to at most a number. */
  @Op(value = "clamp_max", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clampMax(Tensor self, Scalar max) {
    return self.clamp((Number) null, max);
  }

  /** Clamps between 0 and 6. */
  @Op("relu6")
  @Composite
  public static Tensor relu6(Tensor self) {
    return self.hardtanh(0, 6);
  }

  /** Clamps between 0 and 6, in place. */
  @Op("relu6_")
  @Composite
  public static Tensor relu6InPlace(Tensor self) {
    return self.hardtanh_(0, 6);
  }

  /** Replaces NaN and the infinities: by default with 0, and with the largest finite numbers. */
  @Op(value = "nan_to_num", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor nanToNum(
      Tensor self,
      @Default("None") @Nullable Double nan,
      @Default("None") @Nullable Double posinf,
      @Default("None") @Nullable Double neginf) {
    check(!self.dtype().isComplex(), "there is no such operation on %s", self.dtype());
    double largest = self.dtype().max();
    return !self.dtype().isFloatingPoint()
        ? self.clone()
        : self.maskedFill(self.isnan(), nan == null ? 0 : nan)
            .maskedFill(self.eq(Double.POSITIVE_INFINITY), posinf == null ? largest : posinf)
            .maskedFill(self.eq(Double.NEGATIVE_INFINITY), neginf == null ? -largest : neginf);
  }

  /** NumPy's name for {@code clamp}. */
  @Op(value = "clip", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clip(
      Tensor self, @Default("None") @Nullable Scalar min, @Default("None") @Nullable Scalar max) {
    return self.clamp(min, max);
  }

  /** Replaces what is not above a threshold by a number. */
  @Op("threshold")
  @Composite
  public static Tensor threshold(Tensor self, Scalar threshold, Scalar value) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self.maskedFill(self.le(self.newEmpty().fill_(threshold)), value);
  }

  /** Raises each element to at least another tensor's. */
  @Op(value = "clamp_min", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  public static Tensor clampMin(Tensor self, Tensor min) {
    return self.clamp(min, (Tensor) null);
  }

  /** Lowers each element to at most another tensor's. */
  @Op(value = "clamp_max", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  public static Tensor clampMax(Tensor self, Tensor max) {
    return self.clamp((Tensor) null, max);
  }

  /** Returns the larger of two elements, and ignores a NaN. */
  @Op("fmax")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double fmax(double self, double other) {
    return self >= other || Double.isNaN(other) ? self : other;
  }

  @Pointwise
  public static long fmax(long self, long other) {
    return Math.max(self, other);
  }

  /** Returns the smaller of two elements, and ignores a NaN. */
  @Op("fmin")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double fmin(double self, double other) {
    return self <= other || Double.isNaN(other) ? self : other;
  }

  @Pointwise
  public static long fmin(long self, long other) {
    return Math.min(self, other);
  }

  /** Returns 1 above zero, {@code values} at zero, and otherwise 0. */
  @Op("heaviside")
  @Pointwise
  public static double heaviside(double self, double values) {
    return self == 0 ? values : self > 0 ? 1 : 0;
  }

  @Pointwise
  public static long heaviside(long self, long values) {
    return self == 0 ? values : self > 0 ? 1 : 0;
  }

  /**
   * A bound that no small integer can pass has no effect, and must not wrap around to one that has.
   */
  private static Tensor bound(Tensor self, Scalar bound, boolean isLower) {
    DType dtype = self.dtype();
    if (!dtype.isInteger() || dtype.computeType() == dtype || bound.dtype().isFloatingPoint()) {
      return Tensor.number(bound);
    }
    Scalar inside =
        Scalar.of(
            isLower
                ? Math.max(bound.longValue(), (long) dtype.min())
                : Math.min(bound.longValue(), (long) dtype.max()));
    Arguments.fits(inside, dtype);
    return Tensor.number(inside);
  }

  private static Tensor between(Tensor self, @Nullable Tensor min, @Nullable Tensor max) {
    if (min == null || max == null) {
      if (min != null) {
        return self.maximum(min);
      }
      if (max != null) {
        return self.minimum(max);
      }
      throw refuse("needs a min or a max for %s", self);
    }
    // Promoting two at a time could round to a narrower dtype than all three have together.
    DType dtype = Promotion.of(List.of(self, min, max));
    boolean staysExact = Promotion.of(List.of(self, min)) == dtype;
    return (staysExact ? self.maximum(min) : self.to(dtype).maximum(min.to(self.device(), dtype)))
        .minimum(max)
        .to(dtype);
  }
}
