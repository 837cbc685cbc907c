package dev.opsmith.aten.pointwise;

import dev.opsmith.ComplexNumber;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;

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
}
