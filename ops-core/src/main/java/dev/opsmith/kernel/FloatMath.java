package dev.opsmith.kernel;

import dev.opsmith.math.ErrorFunction;
import dev.opsmith.math.Exponentials;
import dev.opsmith.math.Logarithms;
import dev.opsmith.math.Powers;
import dev.opsmith.math.Trigonometry;

/**
 * Mathematical functions on floats that Opsmith can vectorize. A {@code @Pointwise} body that calls
 * them is compiled to a vector loop, which gives exactly the same results as these methods.
 *
 * <pre>{@code
 * return limit * FloatMath.tanh(self / limit);
 * }</pre>
 *
 * <p>Each method states its largest error in ulps, that is, in units of the {@linkplain
 * Math#ulp(float) last place} of the exact result. The bound holds for all arguments, subnormal and
 * huge ones included. Zeros, infinities and NaN give the same results as in {@link Math}. A
 * function need not be monotonic within its error.
 *
 * <p>The results do not depend on the JDK or on the JIT. They can differ in the last place on a
 * processor that has no fused multiply-add. The trigonometric functions are not vectorized for
 * angles beyond 2<sup>17</sup>.
 */
public final class FloatMath {
  private FloatMath() {}

  /** Returns e to the power of {@code x}. The error is at most 1.5 ulps. */
  public static float exp(float x) {
    return Exponentials.exp(x);
  }

  /**
   * Returns 2 to the power of {@code x}. The result is exact if {@code x} is an integer. The error
   * is at most 1.5 ulps.
   */
  public static float exp2(float x) {
    return Exponentials.exp2(x);
  }

  /** Returns {@code exp(x) - 1}, without losing digits near zero. The error is at most 2 ulps. */
  public static float expm1(float x) {
    return Exponentials.expm1(x);
  }

  /** Returns the natural logarithm. The error is at most 1.5 ulps. */
  public static float log(float x) {
    return Logarithms.log(x);
  }

  /** Returns {@code log(1 + x)}, without losing digits near zero. The error is at most 1.5 ulps. */
  public static float log1p(float x) {
    return Logarithms.log1p(x);
  }

  /**
   * Returns the logarithm to base 2. The result is exact for a power of two. The error is at most 2
   * ulps.
   */
  public static float log2(float x) {
    return Logarithms.log2(x);
  }

  /**
   * Returns the logarithm to base 10. The result is exact for an integer power of ten. The error is
   * at most 2 ulps.
   */
  public static float log10(float x) {
    return Logarithms.log10(x);
  }

  /**
   * Returns {@code x} to the power of {@code y}, with the special cases of {@link Math#pow}. An
   * integer to an integer power is exact if the type can hold it. The error is at most 1.5 ulps.
   */
  public static float pow(float x, float y) {
    return Powers.pow(x, y);
  }

  /** Returns the square root, correctly rounded. */
  public static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }

  /** Returns one over the square root. The error is at most 1.5 ulps. */
  public static float rsqrt(float x) {
    return 1 / sqrt(x);
  }

  /** Returns the cube root. The error is at most 1 ulp. */
  public static float cbrt(float x) {
    return Powers.cbrt(x);
  }

  /**
   * Returns {@code sqrt(x * x + y * y)}, even where the squares are out of range. The error is at
   * most 1 ulp.
   */
  public static float hypot(float x, float y) {
    return Powers.hypot(x, y);
  }

  /** Returns the sine of an angle in radians. The error is at most 2 ulps. */
  public static float sin(float x) {
    return Trigonometry.sin(x);
  }

  /** Returns the cosine of an angle in radians. The error is at most 2 ulps. */
  public static float cos(float x) {
    return Trigonometry.cos(x);
  }

  /** Returns the tangent of an angle in radians. The error is at most 4 ulps. */
  public static float tan(float x) {
    return Trigonometry.tan(x);
  }

  /** Returns the inverse sine. The error is at most 2.5 ulps. */
  public static float asin(float x) {
    return Trigonometry.asin(x);
  }

  /** Returns the inverse cosine. The error is at most 1.5 ulps. */
  public static float acos(float x) {
    return Trigonometry.acos(x);
  }

  /** Returns the inverse tangent. The error is at most 2 ulps. */
  public static float atan(float x) {
    return Trigonometry.atan(x);
  }

  /** Returns the angle of a point, from -pi to pi. The error is at most 2.5 ulps. */
  public static float atan2(float y, float x) {
    return Trigonometry.atan2(y, x);
  }

  /** Returns the hyperbolic sine. The error is at most 2 ulps. */
  public static float sinh(float x) {
    return Exponentials.sinh(x);
  }

  /** Returns the hyperbolic cosine. The error is at most 2 ulps. */
  public static float cosh(float x) {
    return Exponentials.cosh(x);
  }

  /** Returns the hyperbolic tangent. The error is at most 6 ulps. */
  public static float tanh(float x) {
    return Exponentials.tanh(x);
  }

  /** Returns the inverse hyperbolic sine. The error is at most 2.5 ulps. */
  public static float asinh(float x) {
    return Logarithms.asinh(x);
  }

  /** Returns the inverse hyperbolic cosine. The error is at most 3 ulps. */
  public static float acosh(float x) {
    return Logarithms.acosh(x);
  }

  /** Returns the inverse hyperbolic tangent. The error is at most 2.5 ulps. */
  public static float atanh(float x) {
    return Logarithms.atanh(x);
  }

  /** Returns {@code 1 / (1 + exp(-x))}. The error is at most 3 ulps. */
  public static float sigmoid(float x) {
    return Exponentials.sigmoid(x);
  }

  /** Returns the error function. The error is at most 8 ulps. */
  public static float erf(float x) {
    return ErrorFunction.erf(x);
  }

  /**
   * Returns {@code 1 - erf(x)}, without losing digits for a large {@code x}. The error is at most 8
   * ulps.
   */
  public static float erfc(float x) {
    return ErrorFunction.erfc(x);
  }

  /** Rounds down to a whole number. */
  public static float floor(float x) {
    return (float) Math.floor(x);
  }

  /** Rounds up to a whole number. */
  public static float ceil(float x) {
    return (float) Math.ceil(x);
  }

  /** Rounds to the nearest whole number, with ties going to the even one. */
  public static float rint(float x) {
    return (float) Math.rint(x);
  }

  /** Rounds toward zero. */
  public static float trunc(float x) {
    return x < 0 ? ceil(x) : floor(x);
  }
}
