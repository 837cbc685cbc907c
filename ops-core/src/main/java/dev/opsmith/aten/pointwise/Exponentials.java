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

  /** Raises e to the power of each element. Integer inputs give a float32 result. */
  @Op("exp")
  @Pointwise
  public static double exp(double self) {
    return DoubleMath.exp(self);
  }

  @Pointwise
  public static float exp(float self) {
    return FloatMath.exp(self);
  }

  /**
   * Computes {@code exp(self) - 1} for each element, without losing accuracy near zero. Integer
   * inputs give a float32 result.
   */
  @Op("expm1")
  @Pointwise
  public static double expm1(double self) {
    return DoubleMath.expm1(self);
  }

  @Pointwise
  public static float expm1(float self) {
    return FloatMath.expm1(self);
  }

  /** Computes the natural logarithm of each element. Integer inputs give a float32 result. */
  @Op("log")
  @Pointwise
  public static double log(double self) {
    return DoubleMath.log(self);
  }

  @Pointwise
  public static float log(float self) {
    return FloatMath.log(self);
  }

  /**
   * Computes {@code log(1 + self)} for each element, without losing accuracy near zero. Integer
   * inputs give a float32 result.
   */
  @Op("log1p")
  @Pointwise
  public static double log1p(double self) {
    return DoubleMath.log1p(self);
  }

  @Pointwise
  public static float log1p(float self) {
    return FloatMath.log1p(self);
  }

  /** Computes the base-10 logarithm of each element. Integer inputs give a float32 result. */
  @Op("log10")
  @Pointwise
  public static double log10(double self) {
    return DoubleMath.log10(self);
  }

  @Pointwise
  public static float log10(float self) {
    return FloatMath.log10(self);
  }

  /**
   * Computes the base-2 logarithm of each element. The result is exact for a power of two. Integer
   * inputs give a float32 result.
   */
  @Op("log2")
  @Pointwise
  public static double log2(double self) {
    return DoubleMath.log2(self);
  }

  @Pointwise
  public static float log2(float self) {
    return FloatMath.log2(self);
  }

  /**
   * Computes the square root of each element. A negative element gives NaN. Integer inputs give a
   * float32 result.
   */
  @Op("sqrt")
  @Pointwise
  public static double sqrt(double self) {
    return Math.sqrt(self);
  }

  /**
   * Computes the reciprocal of the square root of each element, {@code 1 / sqrt(self)}. Integer
   * inputs give a float32 result.
   */
  @Op("rsqrt")
  @Pointwise
  public static double rsqrt(double self) {
    return DoubleMath.rsqrt(self);
  }

  @Pointwise
  public static float rsqrt(float self) {
    return FloatMath.rsqrt(self);
  }

  /** Computes the error function of each element. Integer inputs give a float32 result. */
  @Op("erf")
  @Pointwise
  public static double erf(double self) {
    return DoubleMath.erf(self);
  }

  @Pointwise
  public static float erf(float self) {
    return FloatMath.erf(self);
  }

  /** Raises 2 to the power of each element. Integer inputs give a float32 result. */
  @Op("exp2")
  @Pointwise
  public static double exp2(double self) {
    return DoubleMath.exp2(self);
  }

  @Pointwise
  public static float exp2(float self) {
    return FloatMath.exp2(self);
  }

  /**
   * Computes {@code log(exp(self) + exp(other))} element by element, without overflow in the
   * exponentials. The inputs must promote to a floating-point dtype.
   */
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

  /**
   * Computes {@code log2(exp2(self) + exp2(other))} element by element, without overflow in the
   * powers of two. The inputs must promote to a floating-point dtype.
   */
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

  /**
   * Computes {@code self * log(other)} element by element. The result is zero where {@code self} is
   * zero, unless {@code other} is NaN there. Integer inputs give a float32 result.
   *
   * @param self the factors
   * @param other the arguments of the logarithm, which are broadcast with {@code self}
   */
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

  /**
   * Computes {@code self * log(1 + other)} element by element. The result is zero where {@code
   * self} is zero, unless {@code other} is NaN there. Integer inputs give a float32 result.
   *
   * @param self the factors
   * @param other the values to which 1 is added before the logarithm is taken, which are broadcast
   *     with {@code self}
   */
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

  /**
   * Computes the entropy term {@code -self * log(self)} for each element. The result is zero at
   * zero, and negative infinity for a negative element. Integer inputs give a float32 result.
   */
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
   * Computes the logit of each element, {@code log(self / (1 - self))}, which is the inverse of the
   * sigmoid.
   *
   * @param self the probabilities
   * @param eps the margin by which the elements are first clamped, to the range from {@code eps} to
   *     {@code 1 - eps}; null or a negative value means no clamping, so an element below 0 or above
   *     1 gives NaN
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("logit")
  @Composite
  public static Tensor logit(Tensor self, @Default("None") @Nullable Double eps) {
    Tensor wide = Precision.floating(self);
    Tensor p = eps == null || eps < 0 ? wide : Ops.where(wide.lt(eps), eps, wide.clampMax(1 - eps));
    return Precision.round(p.div(p.rsub(1)).log(), self.dtype());
  }
}
