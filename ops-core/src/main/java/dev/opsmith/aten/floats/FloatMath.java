package dev.opsmith.aten.floats;

import static dev.opsmith.kernel.Vectors.fma;

/**
 * Functions of a float, within a few units in the last place. The JDK's have no vector forms that
 * round alike before and after compilation. The coefficients are minimax fits.
 */
public final class FloatMath {
  /** Beyond these, the exponential is zero or infinite. */
  static final float EXP_LOWEST = -150;

  static final float EXP_HIGHEST = 89;

  /** Adding it leaves a small number's nearest integer in the low bits. */
  static final float ROUNDER = 0x1.8p23f;

  /** This one leaves the biased exponent of 2^64 times that power. */
  static final float RAISED_ROUNDER = ROUNDER + 127 + 64;

  /** Its exponential is zero in a float, and a normal number when raised. */
  static final float RAISED_LOWEST = -120;

  static final float LOG2_E = (float) (1 / Math.log(2));
  static final float LN2_HIGH = 0x1.62e4p-1f;
  static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
  static final float E2 = 0.5f;
  static final float E3 = 0.16666578f;
  static final float E4 = 0.041666854f;
  static final float E5 = 0.008363145f;
  static final float E6 = 0.0013901287f;

  /** The first floats at which the fractions reach 1. */
  static final float TANH_LIMIT = 7.976045f;

  static final float ERF_LIMIT = 3.6098816f;

  static final float TANH_P1 = 0.13400467f;
  static final float TANH_P2 = 0.003518743f;
  static final float TANH_P3 = 2.0993817e-5f;
  static final float TANH_P4 = 1.3897614e-8f;
  static final float TANH_Q1 = 0.46733785f;
  static final float TANH_Q2 = 0.02596489f;
  static final float TANH_Q3 = 3.3236464e-4f;
  static final float TANH_Q4 = 7.9965196e-7f;

  static final float ERF_P0 = 1.1283791f;
  static final float ERF_P1 = 0.19040512f;
  static final float ERF_P2 = 0.052748557f;
  static final float ERF_P3 = 0.0037655635f;
  static final float ERF_P4 = 2.848823e-4f;
  static final float ERF_P5 = 2.0501068e-6f;
  static final float ERF_Q1 = 0.5020749f;
  static final float ERF_Q2 = 0.11410856f;
  static final float ERF_Q3 = 0.014969108f;
  static final float ERF_Q4 = 0.001162524f;
  static final float ERF_Q5 = 3.8091897e-5f;

  private FloatMath() {}

  public static float exp(float value) {
    float x = clamp(value, EXP_LOWEST, EXP_HIGHEST);
    float rounded = fma(x, LOG2_E, ROUNDER);
    float sum = expOfRest(x, rounded - ROUNDER);
    // Two factors, since 2^n itself may be out of range where the result is not.
    int twice = Float.floatToRawIntBits(rounded) + 2 * 127;
    int half = twice >> 1;
    return sum * Float.intBitsToFloat(half << 23) * Float.intBitsToFloat((twice - half) << 23);
  }

  /**
   * The exponential of a number that is not positive, times 2^64. That factor keeps every result in
   * range with no second step, and cancels in a softmax.
   */
  static float raisedExp(float value) {
    float x = value < RAISED_LOWEST ? RAISED_LOWEST : value;
    float rounded = fma(x, LOG2_E, RAISED_ROUNDER);
    return expOfRest(x, rounded - RAISED_ROUNDER)
        * Float.intBitsToFloat(Float.floatToRawIntBits(rounded) << 23);
  }

  /** The exponential of {@code x} over 2^n, where n is the nearest power. */
  private static float expOfRest(float x, float n) {
    float r = fma(n, -LN2_LOW, fma(n, -LN2_HIGH, x));
    return fma(fma(fma(fma(fma(fma(r, E6, E5), r, E4), r, E3), r, E2), r, 1), r, 1);
  }

  public static float tanh(float value) {
    float x = clamp(value, -TANH_LIMIT, TANH_LIMIT);
    float s = x * x;
    return x
        * fma(fma(fma(fma(s, TANH_P4, TANH_P3), s, TANH_P2), s, TANH_P1), s, 1)
        / fma(fma(fma(fma(s, TANH_Q4, TANH_Q3), s, TANH_Q2), s, TANH_Q1), s, 1);
  }

  public static float erf(float value) {
    float x = clamp(value, -ERF_LIMIT, ERF_LIMIT);
    float s = x * x;
    return x
        * fma(fma(fma(fma(fma(s, ERF_P5, ERF_P4), s, ERF_P3), s, ERF_P2), s, ERF_P1), s, ERF_P0)
        / fma(fma(fma(fma(fma(s, ERF_Q5, ERF_Q4), s, ERF_Q3), s, ERF_Q2), s, ERF_Q1), s, 1);
  }

  /** A NaN stays one. */
  public static float clamp(float x, float low, float high) {
    return x < low ? low : x > high ? high : x;
  }
}
