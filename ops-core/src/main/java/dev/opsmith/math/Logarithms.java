package dev.opsmith.math;

import static dev.opsmith.math.Exponentials.FLOAT_LN2_HIGH;
import static dev.opsmith.math.Exponentials.FLOAT_LN2_LOW;
import static dev.opsmith.math.Exponentials.FLOAT_LOG2_E;
import static dev.opsmith.math.Exponentials.LN2_HIGH;
import static dev.opsmith.math.Exponentials.LN2_LOW;
import static dev.opsmith.math.Exponentials.LOG2_E;
import static dev.opsmith.math.Fma.fma;
import static dev.opsmith.math.Polynomials.fourthPower;
import static dev.opsmith.math.Polynomials.polynomial;

/**
 * The logarithms, and the functions that are made from them. The argument is split into {@code 2^n
 * * (1 + f)}, where {@code 1 + f} is between the roots of 1/2 and of 2.
 */
public final class Logarithms {
  private static final int FLOAT_ROOT_HALF_BITS = 0x3f3504f3;
  private static final long ROOT_HALF_BITS = 0x3fe6a09e667f3bcdL;

  private Logarithms() {}

  public static float log(float x) {
    float n = exponent(x);
    float f = fraction(x);
    return unlessSpecial(x, fma(n, FLOAT_LN2_HIGH, f + fma(n, FLOAT_LN2_LOW, excess(f))));
  }

  public static double log(double x) {
    double n = exponent(x);
    double f = fraction(x);
    return unlessSpecial(x, fma(n, LN2_HIGH, f + fma(n, LN2_LOW, excess(f))));
  }

  public static float log1p(float x) {
    float sum = 1 + x;
    float lost = (x - (sum - 1)) / sum;
    float n = exponentOfNormal(sum);
    float f = fractionOfNormal(sum);
    float result = fma(n, FLOAT_LN2_HIGH, f + (excess(f) + fma(n, FLOAT_LN2_LOW, lost)));
    return x == 0 ? x : unlessSpecial(sum, result);
  }

  public static double log1p(double x) {
    double sum = 1 + x;
    double lost = (x - (sum - 1)) / sum;
    double n = exponentOfNormal(sum);
    double f = fractionOfNormal(sum);
    double result = fma(n, LN2_HIGH, f + (excess(f) + fma(n, LN2_LOW, lost)));
    return x == 0 ? x : unlessSpecial(sum, result);
  }

  public static float log2(float x) {
    float f = fraction(x);
    return unlessSpecial(x, exponent(x) + fma(f, FLOAT_LOG2_E, excess(f) * FLOAT_LOG2_E));
  }

  public static double log2(double x) {
    double f = fraction(x);
    return unlessSpecial(x, exponent(x) + fma(f, LOG2_E, excess(f) * LOG2_E));
  }

  /** Each constant has a high and a low part, so that the logarithm of a power of ten is exact. */
  public static float log10(float x) {
    float n = exponent(x);
    float f = fraction(x);
    float log10OfE = 0.4342945f;
    float low = fma(excess(f), log10OfE, fma(f, -1.010305e-8f, n * -1.4320989e-8f));
    return unlessSpecial(x, fma(n, 0.30103f, fma(f, log10OfE, low)));
  }

  public static double log10(double x) {
    double n = exponent(x);
    double f = fraction(x);
    double log10OfE = 0.4342944819032518;
    double low =
        fma(excess(f), log10OfE, fma(f, 1.098319650216765e-17, n * -2.8037281277851704e-18));
    return unlessSpecial(x, fma(n, 0.3010299956639812, fma(f, log10OfE, low)));
  }

  public static float asinh(float x) {
    float size = Math.abs(x);
    float z = x * x;
    return Math.copySign(log1pOrOfTwice(size, size + z / (1 + (float) Math.sqrt(1 + z))), x);
  }

  public static double asinh(double x) {
    double size = Math.abs(x);
    double z = x * x;
    return Math.copySign(log1pOrOfTwice(size, size + z / (1 + Math.sqrt(1 + z))), x);
  }

  public static float acosh(float x) {
    float over = x < 1 ? Float.NaN : x - 1;
    return log1pOrOfTwice(x, over + (float) Math.sqrt(over * (over + 2)));
  }

  public static double acosh(double x) {
    double over = x < 1 ? Double.NaN : x - 1;
    return log1pOrOfTwice(x, over + Math.sqrt(over * (over + 2)));
  }

  public static float atanh(float x) {
    float size = Math.abs(x);
    return Math.copySign(0.5f * log1p(2 * size / (1 - size)), x);
  }

  public static double atanh(double x) {
    double size = Math.abs(x);
    return Math.copySign(0.5 * log1p(2 * size / (1 - size)), x);
  }

  /**
   * Returns {@code log1p(usual)}, or {@code log(2 * x)} where that is the same and the square of x
   * may overflow.
   */
  private static float log1pOrOfTwice(float x, float usual) {
    boolean isHuge = x > 0x1p25f;
    return log1p(isHuge ? x : usual) + (isHuge ? 0.6931472f : 0);
  }

  private static double log1pOrOfTwice(double x, double usual) {
    boolean isHuge = x > 0x1p54;
    return log1p(isHuge ? x : usual) + (isHuge ? 0.6931471805599453 : 0);
  }

  /** Returns {@code log1p(f) - f}. */
  private static float excess(float f) {
    return f
        * f
        * polynomial(
            fourthPower(f),
            polynomial(f, -0.49999997f, 0.3333333f, -0.2500078f, 0.20001234f),
            polynomial(f, -0.16626646f, 0.14204855f, -0.13127555f, 0.12722673f),
            -0.07673641f);
  }

  private static double excess(double f) {
    double s = f / (2 + f);
    double z = s * s;
    // (2 * atanh(s) / s - 2) / z
    return s
        * fma(
            z,
            polynomial(
                fourthPower(z),
                polynomial(
                    z,
                    0.666666666666667,
                    0.3999999999989889,
                    0.28571428626253836,
                    0.22222211089379496),
                polynomial(z, 0.1818289243253687, 0.15331611722055008, 0.14617807153417325)),
            -f);
  }

  /**
   * Returns the logarithm of what is not positive and finite, and otherwise the one that is given.
   */
  static float unlessSpecial(float x, float logarithm) {
    float special = x == 0 ? Float.NEGATIVE_INFINITY : x < 0 ? Float.NaN : x;
    return x > 0 && x < Float.POSITIVE_INFINITY ? logarithm : special;
  }

  static double unlessSpecial(double x, double logarithm) {
    double special = x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x;
    return x > 0 && x < Double.POSITIVE_INFINITY ? logarithm : special;
  }

  static float exponent(float x) {
    return exponentOfNormal(normalize(x)) - (x < Float.MIN_NORMAL ? 23 : 0);
  }

  static double exponent(double x) {
    return exponentOfNormal(normalize(x)) - (x < Double.MIN_NORMAL ? 52 : 0);
  }

  static float fraction(float x) {
    return fractionOfNormal(normalize(x));
  }

  static double fraction(double x) {
    return fractionOfNormal(normalize(x));
  }

  private static float normalize(float x) {
    return x * (x < Float.MIN_NORMAL ? 0x1p23f : 1);
  }

  private static double normalize(double x) {
    return x * (x < Double.MIN_NORMAL ? 0x1p52 : 1);
  }

  private static float exponentOfNormal(float x) {
    return (float) ((Float.floatToRawIntBits(x) - FLOAT_ROOT_HALF_BITS) >> 23);
  }

  /** AVX2 cannot cast longs, so the exponent is put into the low bits of 2^52. */
  private static double exponentOfNormal(double x) {
    long biased = (Double.doubleToRawLongBits(x) + ((1023L << 52) - ROOT_HALF_BITS)) >>> 52;
    return Double.longBitsToDouble(biased | (1075L << 52)) - (0x1p52 + 1023);
  }

  private static float fractionOfNormal(float x) {
    int digits = (Float.floatToRawIntBits(x) - FLOAT_ROOT_HALF_BITS) & ((1 << 23) - 1);
    return Float.intBitsToFloat(digits + FLOAT_ROOT_HALF_BITS) - 1;
  }

  private static double fractionOfNormal(double x) {
    long digits = (Double.doubleToRawLongBits(x) - ROOT_HALF_BITS) & ((1L << 52) - 1);
    return Double.longBitsToDouble(digits + ROOT_HALF_BITS) - 1;
  }
}
