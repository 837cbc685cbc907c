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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(
    name = "condition",
    text = "the bool tensor that chooses between {@code self} and {@code other}")
@ParamDoc(
    name = "mask",
    text =
        "a bool tensor that is true at the elements to replace, and is broadcast with"
            + " {@code self}")
@ParamDoc(name = "min", text = "the lower bound; null means none")
@ParamDoc(name = "max", text = "the upper bound; null means none")
public final class WhereAndClamp {
  private WhereAndClamp() {}

  /**
   * Takes each element from {@code self} where a condition is true, and from {@code other} where it
   * is false.
   *
   * @param self the values to take where the condition is true
   * @param other the values to take where the condition is false
   */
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

  /**
   * Replaces the elements where a mask is true with a number.
   *
   * @param value the replacement, which is converted to the dtype of {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code mask}, in the dtype of
   *     {@code self}
   */
  @Op(value = "masked_fill", variants = Op.Variant.IN_PLACE)
  @Overload("Scalar")
  @Composite
  public static Tensor maskedFill(Tensor self, Tensor mask, Scalar value) {
    return Ops.where(mask, self.newEmpty().fill_(value), self);
  }

  /**
   * Takes the larger of each pair of elements of two tensors. If either is NaN, the result is NaN.
   */
  @Op("maximum")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double maximum(double self, double other) {
    return Math.max(self, other);
  }

  @Pointwise
  public static long maximum(long self, long other) {
    return Math.max(self, other);
  }

  /**
   * Takes the smaller of each pair of elements of two tensors. If either is NaN, the result is NaN.
   */
  @Op("minimum")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double minimum(double self, double other) {
    return Math.min(self, other);
  }

  @Pointwise
  public static long minimum(long self, long other) {
    return Math.min(self, other);
  }

  /**
   * Limits each element to the range from {@code min} to {@code max}. At least one bound must be
   * given. Where {@code min} is greater than {@code max}, the result is {@code max}. NaN stays NaN.
   *
   * @return a tensor with the shape of {@code self}, in the dtype that it and the bounds promote to
   */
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
   * Limits each element to the range between the matching elements of {@code min} and {@code max}.
   * At least one bound must be given. Where {@code min} is greater than {@code max}, the result is
   * {@code max}. NaN stays NaN.
   *
   * @param min the lower bounds, which are broadcast with {@code self}; null means none
   * @param max the upper bounds, which are broadcast with {@code self}; null means none
   * @return a tensor with the broadcast shape of {@code self} and the bounds, in the dtype that
   *     they promote to
   */
  @Op("clamp")
  @Overload("Tensor")
  @Composite
  public static Tensor clamp(
      Tensor self, @Default("None") @Nullable Tensor min, @Default("None") @Nullable Tensor max) {
    return between(self, min, max);
  }

  /**
   * Applies the hard tanh activation, which limits each element to the range from {@code minVal} to
   * {@code maxVal}. Unlike {@code clamp}, it always keeps the dtype, so for an integer tensor the
   * bounds lose their fractions.
   *
   * @param self the input tensor, which must not be bool
   * @param minVal the lower bound
   * @param maxVal the upper bound
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op(value = "hardtanh", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor hardtanh(
      Tensor self, @Default("-1") Scalar minVal, @Default("1") Scalar maxVal) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self.clamp(self.newEmpty().fill_(minVal), self.newEmpty().fill_(maxVal));
  }

  /**
   * Takes a number where a condition is true, and the element of {@code other} where it is false.
   *
   * @param self the number to take where the condition is true
   * @param other the values to take where the condition is false
   * @return a tensor with the broadcast shape of {@code condition} and {@code other}, in the dtype
   *     that {@code self} and {@code other} promote to
   */
  @Op("where")
  @Overload("ScalarSelf")
  @Composite
  public static Tensor where(Tensor condition, Scalar self, Tensor other) {
    return Ops.where(condition, Tensor.number(self), other);
  }

  /**
   * Takes the element of {@code self} where a condition is true, and a number where it is false.
   *
   * @param self the values to take where the condition is true
   * @param other the number to take where the condition is false
   * @return a tensor with the broadcast shape of {@code condition} and {@code self}, in the dtype
   *     that {@code self} and {@code other} promote to
   */
  @Op("where")
  @Overload("ScalarOther")
  @Composite
  public static Tensor where(Tensor condition, Tensor self, Scalar other) {
    return Ops.where(condition, self, Tensor.number(other));
  }

  /**
   * Takes one number where a condition is true, and another where it is false.
   *
   * @param self the number to take where the condition is true
   * @param other the number to take where the condition is false
   * @return a tensor with the shape of {@code condition}, in the dtype that {@code self} and {@code
   *     other} promote to
   */
  @Op("where")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor where(Tensor condition, Scalar self, Scalar other) {
    return Ops.where(condition, Tensor.number(self), Tensor.number(other));
  }

  /**
   * Replaces the elements where a mask is true with a value that a tensor holds.
   *
   * @param value a tensor with no dimensions that holds the replacement, which is converted to the
   *     dtype of {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code mask}, in the dtype of
   *     {@code self}
   */
  @Op("masked_fill")
  @Overload("Tensor")
  @Composite
  public static Tensor maskedFill(Tensor self, Tensor mask, Tensor value) {
    return Ops.where(mask, self.newEmpty().fill_(value), self);
  }

  /**
   * Takes the larger of each pair of elements of two tensors. If either is NaN, the result is NaN.
   * It is the same as {@code maximum}.
   *
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("max")
  @Overload("other")
  @Composite
  public static Tensor max(Tensor self, Tensor other) {
    return self.maximum(other);
  }

  /**
   * Takes the smaller of each pair of elements of two tensors. If either is NaN, the result is NaN.
   * It is the same as {@code minimum}.
   *
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("min")
  @Overload("other")
  @Composite
  public static Tensor min(Tensor self, Tensor other) {
    return self.minimum(other);
  }

  /**
   * Replaces each element that is below {@code min} with {@code min}.
   *
   * @param min the lower bound
   * @return a tensor with the shape of {@code self}, in the dtype that it and the bound promote to
   */
  @Op(value = "clamp_min", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clampMin(Tensor self, Scalar min) {
    return self.clamp(min);
  }

  /**
   * Replaces each element that is above {@code max} with {@code max}.
   *
   * @param max the upper bound
   * @return a tensor with the shape of {@code self}, in the dtype that it and the bound promote to
   */
  @Op(value = "clamp_max", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clampMax(Tensor self, Scalar max) {
    return self.clamp((Number) null, max);
  }

  /**
   * Applies the ReLU6 activation, which limits each element to the range from 0 to 6.
   *
   * @param self the input tensor, which must not be bool
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("relu6")
  @Composite
  public static Tensor relu6(Tensor self) {
    return self.hardtanh(0, 6);
  }

  /**
   * Applies the ReLU6 activation in place, which limits each element to the range from 0 to 6.
   *
   * @param self the tensor to modify, which must not be bool
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("relu6_")
  @Composite
  public static Tensor relu6InPlace(Tensor self) {
    return self.hardtanh_(0, 6);
  }

  /**
   * Replaces NaN and the infinities with the given numbers, and keeps all other elements.
   *
   * @param self the input tensor, which must not be complex
   * @param nan the replacement for NaN; null means 0
   * @param posinf the replacement for positive infinity; null means the largest finite value of the
   *     dtype
   * @param neginf the replacement for negative infinity; null means the most negative finite value
   *     of the dtype
   * @return a tensor with the shape and dtype of {@code self}
   */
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

  /**
   * Limits each element to the range from {@code min} to {@code max}. At least one bound must be
   * given. Where {@code min} is greater than {@code max}, the result is {@code max}. NaN stays NaN.
   * It is NumPy's name for {@code clamp}.
   *
   * @return a tensor with the shape of {@code self}, in the dtype that it and the bounds promote to
   */
  @Op(value = "clip", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor clip(
      Tensor self, @Default("None") @Nullable Scalar min, @Default("None") @Nullable Scalar max) {
    return self.clamp(min, max);
  }

  /**
   * Replaces each element that is less than or equal to a threshold with a number, and keeps the
   * others.
   *
   * @param self the input tensor, which must not be bool
   * @param threshold the largest value that is replaced, which is converted to the dtype of {@code
   *     self}
   * @param value the replacement
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("threshold")
  @Composite
  public static Tensor threshold(Tensor self, Scalar threshold, Scalar value) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self.maskedFill(self.le(self.newEmpty().fill_(threshold)), value);
  }

  /**
   * Replaces each element that is below the matching element of {@code min} with that element.
   *
   * @param min the lower bounds, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code min}, in the dtype that
   *     they promote to
   */
  @Op(value = "clamp_min", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  public static Tensor clampMin(Tensor self, Tensor min) {
    return self.clamp(min, (Tensor) null);
  }

  /**
   * Replaces each element that is above the matching element of {@code max} with that element.
   *
   * @param max the upper bounds, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code max}, in the dtype that
   *     they promote to
   */
  @Op(value = "clamp_max", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  public static Tensor clampMax(Tensor self, Tensor max) {
    return self.clamp((Tensor) null, max);
  }

  /**
   * Takes the larger of each pair of elements of two tensors, ignoring NaN. The result is NaN only
   * if both are.
   */
  @Op("fmax")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double fmax(double self, double other) {
    return self >= other || Double.isNaN(other) ? self : other;
  }

  @Pointwise
  public static long fmax(long self, long other) {
    return Math.max(self, other);
  }

  /**
   * Takes the smaller of each pair of elements of two tensors, ignoring NaN. The result is NaN only
   * if both are.
   */
  @Op("fmin")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double fmin(double self, double other) {
    return self <= other || Double.isNaN(other) ? self : other;
  }

  @Pointwise
  public static long fmin(long self, long other) {
    return Math.min(self, other);
  }

  /**
   * Computes the Heaviside step function of each element: 1 if it is positive, the matching element
   * of {@code values} if it is zero, and otherwise 0.
   *
   * @param values the results to use where {@code self} is zero, which are broadcast with {@code
   *     self}
   */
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
