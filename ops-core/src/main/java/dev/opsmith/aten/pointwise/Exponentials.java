package dev.opsmith.aten.pointwise;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import org.jspecify.annotations.Nullable;

/** Exponentials, logarithms and roots. Integers give float32. */
public final class Exponentials {
  private static final double LOG_TWO = 0.6931471805599453;

  private Exponentials() {}

  /** Raises e to each element. */
  @Op("exp")
  @Pointwise
  public static double exp(double self) {
    return DoubleMath.exp(self);
  }

  @Pointwise
  public static float exp(float self) {
    return FloatMath.exp(self);
  }

  /** Computes {@code exp(self) - 1}, accurately near zero. */
  @Op("expm1")
  @Pointwise
  public static double expm1(double self) {
    return DoubleMath.expm1(self);
  }

  @Pointwise
  public static float expm1(float self) {
    return FloatMath.expm1(self);
  }

  /** Takes the natural logarithm. */
  @Op("log")
  @Pointwise
  public static double log(double self) {
    return DoubleMath.log(self);
  }

  @Pointwise
  public static float log(float self) {
    return FloatMath.log(self);
  }

  /** Computes {@code log(1 + self)}, accurately near zero. */
  @Op("log1p")
  @Pointwise
  public static double log1p(double self) {
    return DoubleMath.log1p(self);
  }

  @Pointwise
  public static float log1p(float self) {
    return FloatMath.log1p(self);
  }

  /** Takes the logarithm to base 10. */
  @Op("log10")
  @Pointwise
  public static double log10(double self) {
    return DoubleMath.log10(self);
  }

  @Pointwise
  public static float log10(float self) {
    return FloatMath.log10(self);
  }

  /** Takes the logarithm to base 2, exactly for a power of two. */
  @Op("log2")
  @Pointwise
  public static double log2(double self) {
    return DoubleMath.log2(self);
  }

  @Pointwise
  public static float log2(float self) {
    return FloatMath.log2(self);
  }

  /** Takes the square root. */
  @Op("sqrt")
  @Pointwise
  public static double sqrt(double self) {
    return Math.sqrt(self);
  }

  /** Computes one over the square root. */
  @Op("rsqrt")
  @Pointwise
  public static double rsqrt(double self) {
    return DoubleMath.rsqrt(self);
  }

  @Pointwise
  public static float rsqrt(float self) {
    return FloatMath.rsqrt(self);
  }

  /** Computes the error function. */
  @Op("erf")
  @Pointwise
  public static double erf(double self) {
    return DoubleMath.erf(self);
  }

  @Pointwise
  public static float erf(float self) {
    return FloatMath.erf(self);
  }

  /** Raises two to the power of each element. */
  @Op("exp2")
  @Pointwise
  public static double exp2(double self) {
    return DoubleMath.exp2(self);
  }

  @Pointwise
  public static float exp2(float self) {
    return FloatMath.exp2(self);
  }

  /** Computes {@code log(exp(self) + exp(other))} without overflow. */
  @Op("logaddexp")
  @Pointwise(
      inPlace = Pointwise.OMIT,
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double logaddexp(double self, double other) {
    // Unlike max and abs, each branch is smooth at a tie, so the second derivative is right there.
    double larger = self > other ? self : other;
    double smaller = self > other ? other : self;
    return self == other && Double.isInfinite(self)
        ? self / 2 + other / 2
        : larger + DoubleMath.log1p(DoubleMath.exp(smaller - larger));
  }

  @Pointwise
  public static float logaddexp(float self, float other) {
    float larger = self > other ? self : other;
    float smaller = self > other ? other : self;
    return self == other && Float.isInfinite(self)
        ? self / 2 + other / 2
        : larger + FloatMath.log1p(FloatMath.exp(smaller - larger));
  }

  /** Does {@code logaddexp} to the base two. */
  @Op("logaddexp2")
  @Pointwise(
      inPlace = Pointwise.OMIT,
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double logaddexp2(double self, double other) {
    double larger = self > other ? self : other;
    double smaller = self > other ? other : self;
    return self == other && Double.isInfinite(self)
        ? self / 2 + other / 2
        : larger + DoubleMath.log1p(DoubleMath.exp2(smaller - larger)) / LOG_TWO;
  }

  @Pointwise
  public static float logaddexp2(float self, float other) {
    float larger = self > other ? self : other;
    float smaller = self > other ? other : self;
    return self == other && Float.isInfinite(self)
        ? self / 2 + other / 2
        : larger + FloatMath.log1p(FloatMath.exp2(smaller - larger)) / (float) LOG_TWO;
  }

  /** Computes {@code self * log(other)}, which is zero where {@code self} is. */
  @Op("xlogy")
  @Overload("Tensor")
  @Pointwise(out = "OutTensor")
  public static double xlogy(double self, double other) {
    double log = DoubleMath.log(other);
    return self != 0 || Double.isNaN(other)
        ? self * log
        : Double.isFinite(log) ? self * log + 0 : 0;
  }

  @Pointwise
  public static float xlogy(float self, float other) {
    float log = FloatMath.log(other);
    return self != 0 || Double.isNaN(other)
        ? self * log
        : Double.isFinite(log) ? self * log + 0 : 0;
  }

  /** Computes {@code self * log1p(other)}, which is zero where {@code self} is. */
  @Op("special_xlog1py")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double xlog1py(double self, double other) {
    double log = DoubleMath.log1p(other);
    return self != 0 || Double.isNaN(other)
        ? self * log
        : Double.isFinite(log) ? self * log + 0 : 0;
  }

  @Pointwise
  public static float xlog1py(float self, float other) {
    float log = FloatMath.log1p(other);
    return self != 0 || Double.isNaN(other)
        ? self * log
        : Double.isFinite(log) ? self * log + 0 : 0;
  }

  /** Computes {@code -x * log(x)}, which is zero at zero and minus infinity below it. */
  @Op("special_entr")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double entr(double self) {
    return self < 0 ? Float.NEGATIVE_INFINITY : self == 0 ? 0 : -self * DoubleMath.log(self);
  }

  @Pointwise
  public static float entr(float self) {
    return self < 0 ? Float.NEGATIVE_INFINITY : self == 0 ? 0 : -self * FloatMath.log(self);
  }

  /**
   * Returns the inverse of the sigmoid. With {@code eps}, the elements are first clamped that far
   * from 0 and 1.
   */
  @Op("logit")
  @Composite
  public static Tensor logit(Tensor self, @Default("None") @Nullable Double eps) {
    Tensor wide = Precision.floating(self);
    Tensor p = eps == null || eps < 0 ? wide : Ops.where(wide.lt(eps), eps, wide.clampMax(1 - eps));
    return Precision.round(p.div(p.rsub(1)).log(), self.dtype());
  }
}
