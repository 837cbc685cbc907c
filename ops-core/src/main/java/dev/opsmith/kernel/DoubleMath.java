package dev.opsmith.kernel;

import dev.opsmith.math.ErrorFunction;
import dev.opsmith.math.Exponentials;
import dev.opsmith.math.Logarithms;
import dev.opsmith.math.Powers;
import dev.opsmith.math.Trigonometry;

/**
 * Mathematical functions on doubles that Opsmith can vectorize. The notes on accuracy in {@link
 * FloatMath} apply here too, except that the trigonometric functions are vectorized for angles up
 * to 2<sup>30</sup>.
 *
 * <p>A compiled {@code @Pointwise} body uses these in place of the methods of {@link Math} that
 * have the same names.
 */
public final class DoubleMath {
  private DoubleMath() {}

  /** Returns e to the power of {@code x}. The error is at most 1.5 ulps. */
  public static double exp(double x) {
    return Exponentials.exp(x);
  }

  /**
   * Returns 2 to the power of {@code x}. The result is exact if {@code x} is an integer. The error
   * is at most 1.5 ulps.
   */
  public static double exp2(double x) {
    return Exponentials.exp2(x);
  }

  /** Returns {@code exp(x) - 1}, without losing digits near zero. The error is at most 2 ulps. */
  public static double expm1(double x) {
    return Exponentials.expm1(x);
  }

  /** Returns the natural logarithm. The error is at most 1.5 ulps. */
  public static double log(double x) {
    return Logarithms.log(x);
  }

  /** Returns {@code log(1 + x)}, without losing digits near zero. The error is at most 1.5 ulps. */
  public static double log1p(double x) {
    return Logarithms.log1p(x);
  }

  /**
   * Returns the logarithm to base 2. The result is exact for a power of two. The error is at most 2
   * ulps.
   */
  public static double log2(double x) {
    return Logarithms.log2(x);
  }

  /**
   * Returns the logarithm to base 10. The result is exact for an integer power of ten. The error is
   * at most 2 ulps.
   */
  public static double log10(double x) {
    return Logarithms.log10(x);
  }

  /**
   * Returns {@code x} to the power of {@code y}, with the special cases of {@link Math#pow}. An
   * integer to an integer power is exact if the type can hold it. The error is at most 1.5 ulps.
   */
  public static double pow(double x, double y) {
    return Powers.pow(x, y);
  }

  /** Returns the square root, correctly rounded. */
  public static double sqrt(double x) {
    return Math.sqrt(x);
  }

  /** Returns one over the square root. The error is at most 1.5 ulps. */
  public static double rsqrt(double x) {
    return 1 / sqrt(x);
  }

  /** Returns the cube root. The error is at most 1 ulp. */
  public static double cbrt(double x) {
    return Powers.cbrt(x);
  }

  /**
   * Returns {@code sqrt(x * x + y * y)}, even where the squares are out of range. The error is at
   * most 1.5 ulps.
   */
  public static double hypot(double x, double y) {
    return Powers.hypot(x, y);
  }

  /** Returns the sine of an angle in radians. The error is at most 2 ulps. */
  public static double sin(double x) {
    return Trigonometry.sin(x);
  }

  /** Returns the cosine of an angle in radians. The error is at most 2 ulps. */
  public static double cos(double x) {
    return Trigonometry.cos(x);
  }

  /** Returns the tangent of an angle in radians. The error is at most 4 ulps. */
  public static double tan(double x) {
    return Trigonometry.tan(x);
  }

  /** Returns the inverse sine. The error is at most 2.5 ulps. */
  public static double asin(double x) {
    return Trigonometry.asin(x);
  }

  /** Returns the inverse cosine. The error is at most 1.5 ulps. */
  public static double acos(double x) {
    return Trigonometry.acos(x);
  }

  /** Returns the inverse tangent. The error is at most 2 ulps. */
  public static double atan(double x) {
    return Trigonometry.atan(x);
  }

  /** Returns the angle of a point, from -pi to pi. The error is at most 2.5 ulps. */
  public static double atan2(double y, double x) {
    return Trigonometry.atan2(y, x);
  }

  /** Returns the hyperbolic sine. The error is at most 2 ulps. */
  public static double sinh(double x) {
    return Exponentials.sinh(x);
  }

  /** Returns the hyperbolic cosine. The error is at most 2 ulps. */
  public static double cosh(double x) {
    return Exponentials.cosh(x);
  }

  /** Returns the hyperbolic tangent. The error is at most 3 ulps. */
  public static double tanh(double x) {
    return Exponentials.tanh(x);
  }

  /** Returns the inverse hyperbolic sine. The error is at most 2.5 ulps. */
  public static double asinh(double x) {
    return Logarithms.asinh(x);
  }

  /** Returns the inverse hyperbolic cosine. The error is at most 3 ulps. */
  public static double acosh(double x) {
    return Logarithms.acosh(x);
  }

  /** Returns the inverse hyperbolic tangent. The error is at most 2.5 ulps. */
  public static double atanh(double x) {
    return Logarithms.atanh(x);
  }

  /** Returns {@code 1 / (1 + exp(-x))}. The error is at most 3 ulps. */
  public static double sigmoid(double x) {
    return Exponentials.sigmoid(x);
  }

  /** Returns the error function. The error is at most 3 ulps. */
  public static double erf(double x) {
    return ErrorFunction.erf(x);
  }

  /**
   * Returns {@code 1 - erf(x)}, without losing digits for a large {@code x}. The error is at most 8
   * ulps.
   */
  public static double erfc(double x) {
    return ErrorFunction.erfc(x);
  }

  /** Rounds down to a whole number. */
  public static double floor(double x) {
    return Math.floor(x);
  }

  /** Rounds up to a whole number. */
  public static double ceil(double x) {
    return Math.ceil(x);
  }

  /** Rounds to the nearest whole number, with ties going to the even one. */
  public static double rint(double x) {
    return Math.rint(x);
  }

  /** Rounds toward zero. */
  public static double trunc(double x) {
    return x < 0 ? ceil(x) : floor(x);
  }
}
