package dev.opsmith.math;

import static dev.opsmith.math.Fma.fma;
import static dev.opsmith.math.Polynomials.fourthPower;
import static dev.opsmith.math.Polynomials.polynomial;

/**
 * The exponential, and the functions that are made from it. The argument is split into {@code n *
 * log(2) + r}, where {@code r} is small enough for a polynomial, and {@code n} goes into the
 * result's exponent.
 */
public final class Exponentials {
  /** Adding this to a smaller number rounds it to an integer, which is left in the low bits. */
  public static final float FLOAT_ROUNDER = 0x1.8p23f;

  static final double DOUBLE_ROUNDER = 0x1.8p52;

  public static final float FLOAT_LOG2_E = 1.442695f;
  static final double LOG2_E = 1.4426950408889634;

  /** The high part of log(2) has few enough digits for its product with an exponent to be exact. */
  public static final float FLOAT_LN2_HIGH = 0x1.62e4p-1f;

  public static final float FLOAT_LN2_LOW = 1.4286068e-6f;
  static final double LN2_HIGH = 0x1.62e42fefa38p-1;
  static final double LN2_LOW = 0x1.ef35793c7673p-45;

  /** The coefficients of {@code exp(r)} from the square on, which minimize its largest error. */
  public static final float E2 = 0.5f;

  public static final float E3 = 0.16666578f;
  public static final float E4 = 0.041666854f;
  public static final float E5 = 0.008363145f;
  public static final float E6 = 0.0013901287f;

  /** Beyond this, even half the exponential of a double is infinite, and its reciprocal is zero. */
  static final double DOUBLE_LIMIT = 750;

  private Exponentials() {}

  public static float exp(float x) {
    return scaledExp(clamp(x, -150, 89), 0);
  }

  public static double exp(double x) {
    return scaledExp(clamp(x, -DOUBLE_LIMIT, DOUBLE_LIMIT), 0);
  }

  public static float exp2(float value) {
    float x = clamp(value, -152, 129);
    float rounded = x + FLOAT_ROUNDER;
    return scale(expOfRest((x - (rounded - FLOAT_ROUNDER)) * 0.6931472f), rounded, 0);
  }

  public static double exp2(double value) {
    double x = clamp(value, -1077, 1025);
    double rounded = x + DOUBLE_ROUNDER;
    return scale(expOfRest((x - (rounded - DOUBLE_ROUNDER)) * 0.6931471805599453), rounded, 0);
  }

  public static float expm1(float value) {
    float x = clamp(value, -20, 89);
    float rounded = fma(x, FLOAT_LOG2_E, FLOAT_ROUNDER);
    float r = rest(x, rounded);
    // Half the power is in range even where the power itself is not.
    float half = Float.intBitsToFloat((Float.floatToRawIntBits(rounded) + 126) << 23);
    float result = 2 * fma(fma(r * r, polynomial(r, E2, E3, E4, E5, E6), r), half, half - 0.5f);
    return Math.abs(x) < 0x1p-25f ? x : result;
  }

  public static double expm1(double value) {
    double x = clamp(value, -40, 710);
    return Math.abs(x) < 0x1p-54 ? x : 2 * halfExpm1(x);
  }

  public static float sinh(float x) {
    float half = halfExp(Math.abs(x));
    float z = x * x;
    // (sinh(x) / x - 1) / z
    return Math.copySign(
        z < 1
            ? fma(x * z, polynomial(z, 0.16666667f, 0.008333339f, 0.00019838102f, 2.8062802e-6f), x)
            : half - 0.25f / half,
        x);
  }

  public static double sinh(double x) {
    double half = halfExp(Math.abs(x));
    double z = x * x;
    // (sinh(x) / x - 1) / z
    return Math.copySign(
        z < 1
            ? fma(
                x * z,
                polynomial(
                    fourthPower(z),
                    polynomial(
                        z,
                        0.16666666666666666,
                        0.008333333333333299,
                        0.00019841269841324198,
                        2.7557319191381816e-6),
                    polynomial(
                        z, 2.5052117695907823e-8, 1.6057679623801638e-10, 7.746178593018827e-13)),
                x)
            : half - 0.25 / half,
        x);
  }

  public static float cosh(float x) {
    float half = halfExp(Math.abs(x));
    return half + 0.25f / half;
  }

  public static double cosh(double x) {
    double half = halfExp(Math.abs(x));
    return half + 0.25 / half;
  }

  /**
   * A fraction that minimizes the largest error, and needs no exponential. It reaches 1 at the
   * limit.
   */
  public static float tanh(float value) {
    float x = clamp(value, -7.976045f, 7.976045f);
    float z = x * x;
    return x
        * polynomial(z, 1, 0.13400467f, 0.003518743f, 2.0993817e-5f, 1.3897614e-8f)
        / polynomial(z, 1, 0.46733785f, 0.02596489f, 3.3236464e-4f, 7.9965196e-7f);
  }

  public static double tanh(double x) {
    double size = Math.abs(x);
    double half = halfExpm1(size > 20 ? 40 : 2 * size);
    return Math.copySign(half / (half + 1), x);
  }

  /** The exponent is never positive, so a tiny result does not come from an overflow. */
  public static float sigmoid(float x) {
    float exponent = -Math.abs(x);
    float small = scaledExp(exponent < -150 ? -150 : exponent, 0);
    return (x < 0 ? small : 1) / (small + 1);
  }

  public static double sigmoid(double x) {
    double exponent = -Math.abs(x);
    double small = scaledExp(exponent < -DOUBLE_LIMIT ? -DOUBLE_LIMIT : exponent, 0);
    return (x < 0 ? small : 1) / (small + 1);
  }

  /**
   * Returns the exponential of {@code high + low}, with hardly more error than its last rounding.
   */
  static double expOfSum(double high, double low) {
    double x = clamp(high, -DOUBLE_LIMIT, DOUBLE_LIMIT);
    double rounded = fma(x, LOG2_E, DOUBLE_ROUNDER);
    double n = rounded - DOUBLE_ROUNDER;
    double restHigh = fma(n, -LN2_HIGH, x);
    double restLow = fma(n, -LN2_LOW, x == high ? low : 0);
    double r = restHigh + restLow;
    double head = 1 + restHigh;
    return scale(
        head + fma(r * r, excessOverSquare(r), (1 - head) + restHigh + restLow), rounded, 0);
  }

  private static float halfExp(float size) {
    return scaledExp(size > 90 ? 90 : size, -1);
  }

  private static double halfExp(double size) {
    return scaledExp(size > DOUBLE_LIMIT ? DOUBLE_LIMIT : size, -1);
  }

  /** Half the power is in range even where the power itself is not. */
  private static double halfExpm1(double x) {
    double rounded = fma(x, LOG2_E, DOUBLE_ROUNDER);
    double r = rest(x, rounded);
    double half = Double.longBitsToDouble((Double.doubleToRawLongBits(rounded) + 1022) << 52);
    return fma(fma(r * r, excessOverSquare(r), r), half, half - 0.5);
  }

  /** Returns {@code exp(x)} times two to the power of {@code shift}. */
  private static float scaledExp(float x, int shift) {
    float rounded = fma(x, FLOAT_LOG2_E, FLOAT_ROUNDER);
    return scale(expOfRest(rest(x, rounded)), rounded, shift);
  }

  private static double scaledExp(double x, int shift) {
    double rounded = fma(x, LOG2_E, DOUBLE_ROUNDER);
    return scale(expOfRest(rest(x, rounded)), rounded, shift);
  }

  private static float rest(float x, float rounded) {
    float n = rounded - FLOAT_ROUNDER;
    return fma(n, -FLOAT_LN2_LOW, fma(n, -FLOAT_LN2_HIGH, x));
  }

  private static double rest(double x, double rounded) {
    double n = rounded - DOUBLE_ROUNDER;
    return fma(n, -LN2_LOW, fma(n, -LN2_HIGH, x));
  }

  public static float expOfRest(float r) {
    return fma(polynomial(r, 1, E2, E3, E4, E5, E6), r, 1);
  }

  private static double expOfRest(double r) {
    return fma(fma(excessOverSquare(r), r, 1), r, 1);
  }

  /** Returns {@code (exp(r) - 1 - r) / (r * r)}. */
  private static double excessOverSquare(double r) {
    return polynomial(
        fourthPower(r),
        polynomial(r, 0.5, 0.1666666666666667, 0.04166666666666667, 0.008333333333326084),
        polynomial(
            r,
            0.0013888888888883711,
            0.0001984126987500228,
            2.480158732567746e-5,
            2.755725517000089e-6),
        polynomial(r, 2.7557273478720615e-7, 2.5105312729622103e-8, 2.091475532527879e-9));
  }

  /**
   * Multiplies by a power of two in two steps, since the power may be out of range where the result
   * is not.
   */
  private static float scale(float x, float rounded, int shift) {
    int twice = Float.floatToRawIntBits(rounded) + (2 * 127 + shift);
    int half = twice >>> 1;
    return x * Float.intBitsToFloat(half << 23) * Float.intBitsToFloat((twice - half) << 23);
  }

  private static double scale(double x, double rounded, int shift) {
    long twice = Double.doubleToRawLongBits(rounded) + (2 * 1023 + shift);
    long half = twice >>> 1;
    return x * Double.longBitsToDouble(half << 52) * Double.longBitsToDouble((twice - half) << 52);
  }

  /**
   * A NaN stays one. Java's min and max would take several instructions each, for the sake of
   * signed zeros.
   */
  static float clamp(float x, float low, float high) {
    return x < low ? low : x > high ? high : x;
  }

  static double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
  }
}
