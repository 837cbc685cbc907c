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
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;

/** Questions about each element, whose answers are bool. */
public final class Comparisons {
  private Comparisons() {}

  /** Returns where {@code self} equals {@code other}. */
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

  /** Returns where {@code self} equals a number. */
  @Op("eq")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor eq(Tensor self, Scalar other) {
    return self.eq(Tensor.number(other));
  }

  /** Returns where {@code self} differs from {@code other}. */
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

  /** Returns where {@code self} differs from a number. */
  @Op("ne")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor ne(Tensor self, Scalar other) {
    return self.ne(Tensor.number(other));
  }

  /** Returns where {@code self} is less than {@code other}. */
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

  /** Returns where {@code self} is less than a number. */
  @Op("lt")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lt(Tensor self, Scalar other) {
    return self.lt(Tensor.number(other));
  }

  /** Returns where {@code self} is at most {@code other}. */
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

  /** Returns where {@code self} is at most a number. */
  @Op("le")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor le(Tensor self, Scalar other) {
    return self.le(Tensor.number(other));
  }

  /** Returns where {@code self} is greater than {@code other}. */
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

  /** Returns where {@code self} is greater than a number. */
  @Op("gt")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor gt(Tensor self, Scalar other) {
    return self.gt(Tensor.number(other));
  }

  /** Returns where {@code self} is at least {@code other}. */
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

  /** Returns where {@code self} is at least a number. */
  @Op("ge")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor ge(Tensor self, Scalar other) {
    return self.ge(Tensor.number(other));
  }

  /** Returns where {@code self} is NaN. */
  @Op("isnan")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isnan(double self) {
    return Double.isNaN(self);
  }

  /** Returns where {@code self} is infinite. */
  @Op("isinf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isinf(double self) {
    return Double.isInfinite(self);
  }

  /** Returns where {@code self} is neither NaN nor infinite. */
  @Op("isfinite")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isFinite(Tensor self) {
    return self.isnan().logicalOr(self.isinf()).logicalNot();
  }

  /** Returns whether each element is plus infinity. */
  @Op("isposinf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isposinf(double self) {
    return self == Double.POSITIVE_INFINITY;
  }

  /** Returns whether each element is minus infinity. */
  @Op("isneginf")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean isneginf(double self) {
    return self == Double.NEGATIVE_INFINITY;
  }

  /** Returns whether each element has no imaginary part. */
  @Op("isreal")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isreal(Tensor self) {
    return self.dtype().isComplex() ? self.imag().eq(0) : self.onesLike(DType.BOOL);
  }

  /** Returns whether each element is within {@code atol + rtol * abs(other)} of the other. */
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

  /** Returns whether {@code isclose} holds everywhere. */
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

  /** Returns whether two tensors have the same shape and equal elements. */
  @Op("equal")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static boolean equal(Tensor self, Tensor other) {
    return Arrays.equals(self.shape(), other.shape()) && self.eq(other).all().item().booleanValue();
  }
}
