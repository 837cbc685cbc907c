package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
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
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;

/** Questions about each element, whose answers are bool. */
@ParamDoc(name = "other", text = "the tensor to compare with, which is broadcast with {@code self}")
@ParamDoc(
    name = "rtol",
    text =
        "the relative tolerance, as a fraction of the absolute value of {@code other}; it"
            + " must not be negative")
@ParamDoc(name = "atol", text = "the absolute tolerance, which must not be negative")
@ParamDoc(name = "equalNan", text = "whether two NaNs count as close to each other")
public final class Comparisons {
  private Comparisons() {}

  /**
   * Tests whether each element of {@code self} equals the matching element of {@code other}. NaN
   * equals nothing, not even itself. The result is bool.
   */
  @Op("eq")
  @Overload("Tensor")
  @Pointwise
  public static boolean eq(double self, double other) {
    return self == other;
  }

  @Pointwise
  public static boolean eq(long self, long other) {
    return self == other;
  }

  @Pointwise
  public static boolean eq(ComplexNumber self, ComplexNumber other) {
    return self.real() == other.real() && self.imag() == other.imag();
  }

  /**
   * Tests whether each element equals a number. NaN equals nothing, not even itself.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("eq")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor eq(Tensor self, Scalar other) {
    return self.eq(Tensor.number(other));
  }

  /**
   * Tests whether each element of {@code self} differs from the matching element of {@code other}.
   * NaN differs from everything, even from itself. The result is bool.
   */
  @Op("ne")
  @Overload("Tensor")
  @Pointwise
  public static boolean ne(double self, double other) {
    return self != other;
  }

  @Pointwise
  public static boolean ne(long self, long other) {
    return self != other;
  }

  @Pointwise
  public static boolean ne(ComplexNumber self, ComplexNumber other) {
    return self.real() != other.real() || self.imag() != other.imag();
  }

  /**
   * Tests whether each element differs from a number. NaN differs from everything, even from
   * itself.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("ne")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor ne(Tensor self, Scalar other) {
    return self.ne(Tensor.number(other));
  }

  /**
   * Tests whether each element of {@code self} is less than the matching element of {@code other}.
   * The result is bool.
   */
  @Op("lt")
  @Overload("Tensor")
  @Pointwise
  public static boolean lt(double self, double other) {
    return self < other;
  }

  @Pointwise
  public static boolean lt(long self, long other) {
    return self < other;
  }

  /**
   * Tests whether each element is less than a number.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("lt")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lt(Tensor self, Scalar other) {
    return self.lt(Tensor.number(other));
  }

  /**
   * Tests whether each element of {@code self} is less than or equal to the matching element of
   * {@code other}. The result is bool.
   */
  @Op("le")
  @Overload("Tensor")
  @Pointwise
  public static boolean le(double self, double other) {
    return self <= other;
  }

  @Pointwise
  public static boolean le(long self, long other) {
    return self <= other;
  }

  /**
   * Tests whether each element is less than or equal to a number.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("le")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor le(Tensor self, Scalar other) {
    return self.le(Tensor.number(other));
  }

  /**
   * Tests whether each element of {@code self} is greater than the matching element of {@code
   * other}. The result is bool.
   */
  @Op("gt")
  @Overload("Tensor")
  @Pointwise
  public static boolean gt(double self, double other) {
    return self > other;
  }

  @Pointwise
  public static boolean gt(long self, long other) {
    return self > other;
  }

  /**
   * Tests whether each element is greater than a number.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("gt")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor gt(Tensor self, Scalar other) {
    return self.gt(Tensor.number(other));
  }

  /**
   * Tests whether each element of {@code self} is greater than or equal to the matching element of
   * {@code other}. The result is bool.
   */
  @Op("ge")
  @Overload("Tensor")
  @Pointwise
  public static boolean ge(double self, double other) {
    return self >= other;
  }

  @Pointwise
  public static boolean ge(long self, long other) {
    return self >= other;
  }

  /**
   * Tests whether each element is greater than or equal to a number.
   *
   * @param other the number to compare with
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("ge")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor ge(Tensor self, Scalar other) {
    return self.ge(Tensor.number(other));
  }

  /**
   * Tests whether each element is NaN. The result is bool.
   *
   * @param self the input tensor; a complex element counts if either of its parts does
   */
  @Op("isnan")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isnan(double self) {
    return Double.isNaN(self);
  }

  @Pointwise
  public static boolean isnan(ComplexNumber self) {
    return Double.isNaN(self.real()) || Double.isNaN(self.imag());
  }

  /**
   * Tests whether each element is positive or negative infinity. The result is bool.
   *
   * @param self the input tensor; a complex element counts if either of its parts does
   */
  @Op("isinf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isinf(double self) {
    return Double.isInfinite(self);
  }

  @Pointwise
  public static boolean isinf(ComplexNumber self) {
    return Double.isInfinite(self.real()) || Double.isInfinite(self.imag());
  }

  /**
   * Tests whether each element is finite, which means neither NaN nor infinite.
   *
   * @param self the input tensor; a complex element is finite if both of its parts are
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("isfinite")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isFinite(Tensor self) {
    return self.isnan().logicalOr(self.isinf()).logicalNot();
  }

  /**
   * Tests whether each element is positive infinity. The result is bool.
   *
   * @param self the input tensor, which must not be complex
   */
  @Op("isposinf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isposinf(double self) {
    return self == Double.POSITIVE_INFINITY;
  }

  /**
   * Tests whether each element is negative infinity. The result is bool.
   *
   * @param self the input tensor, which must not be complex
   */
  @Op("isneginf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isneginf(double self) {
    return self == Double.NEGATIVE_INFINITY;
  }

  /**
   * Tests whether the imaginary part of each element is zero. That is true of every element of a
   * tensor that is not complex.
   *
   * @return a bool tensor with the shape of {@code self}
   */
  @Op("isreal")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isreal(Tensor self) {
    return self.dtype().isComplex() ? self.imag().eq(0) : self.onesLike(DType.BOOL);
  }

  /**
   * Tests whether each element of {@code self} is close to the matching element of {@code other}.
   * Two elements are close if they are equal, or if their difference is finite and {@code abs(self
   * - other) <= atol + rtol * abs(other)}.
   *
   * @param other the reference values, which have the dtype of {@code self} and are broadcast with
   *     it
   * @return a bool tensor with the broadcast shape of {@code self} and {@code other}
   */
  @Op("isclose")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isclose(
      Tensor self,
      Tensor other,
      @Default("1e-05") double rtol,
      @Default("1e-08") double atol,
      @Default("False") boolean equalNan) {
    Arguments.sameDtype(self, other);
    check(
        rtol >= 0 && atol >= 0,
        "rtol is %s and atol is %s, and neither may be negative",
        rtol,
        atol);
    Tensor same =
        equalNan
            ? self.eq(other).logicalOr(self.ne(self).logicalAnd(other.ne(other)))
            : self.eq(other);
    Tensor wanted = Precision.floating(other.detach());
    Tensor error = Precision.floating(self.detach()).sub(wanted).abs();
    return same.logicalOr(error.isfinite().logicalAnd(error.le(wanted.abs().mul(rtol).add(atol))));
  }

  /**
   * Tests whether every element of {@code self} is close to the matching element of {@code other}.
   * As in {@code isclose}, two elements are close if they are equal, or if their difference is
   * finite and {@code abs(self - other) <= atol + rtol * abs(other)}.
   *
   * @param other the reference values, which have the dtype of {@code self} and are broadcast with
   *     it
   * @return true if all pairs of elements are close, or if there are none
   */
  @Op("allclose")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static boolean allclose(
      Tensor self,
      Tensor other,
      @Default("1e-05") double rtol,
      @Default("1e-08") double atol,
      @Default("False") boolean equalNan) {
    return self.isclose(other, rtol, atol, equalNan).all().item().booleanValue();
  }

  /**
   * Tests whether two tensors have the same shape and equal elements. Their dtypes may differ. A
   * tensor that contains NaN equals no tensor.
   *
   * @param other the tensor to compare with, which is not broadcast
   * @return true if the shapes and all elements are equal
   */
  @Op("equal")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static boolean equal(Tensor self, Tensor other) {
    return Arrays.equals(self.shape(), other.shape()) && self.eq(other).all().item().booleanValue();
  }
}
