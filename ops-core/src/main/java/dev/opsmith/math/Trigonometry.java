package dev.opsmith.math;

import static dev.opsmith.math.Exponentials.DOUBLE_ROUNDER;
import static dev.opsmith.math.Exponentials.FLOAT_ROUNDER;
import static dev.opsmith.math.Fma.fma;
import static dev.opsmith.math.Polynomials.fourthPower;
import static dev.opsmith.math.Polynomials.polynomial;

/**
 * The circular functions and their inverses. An angle is split into a number of quarter turns and a
 * rest of at most an eighth of a turn. Pi is taken in three parts for that, which have enough
 * digits for all but huge angles.
 */
public final class Trigonometry {
  private static final float FLOAT_HUGE = 0x1p17f;
  private static final double HUGE = 0x1p30;

  private static final float FLOAT_QUARTER = 1.5707964f;
  private static final float FLOAT_QUARTER_LOW = -4.371139e-8f;
  private static final float FLOAT_QUARTER_LOWEST = -1.7151245e-15f;
  private static final double QUARTER = 1.5707963267948966;
  private static final double QUARTER_LOW = 6.123233995736766e-17;
  private static final double QUARTER_LOWEST = -1.4973849048591698e-33;

  private Trigonometry() {}

  public static float sin(float x) {
    return Math.abs(x) > FLOAT_HUGE
        ? (float) StrictMath.sin(x)
        : x == 0 ? x : sinAfterQuarters(x, 0);
  }

  public static double sin(double x) {
    return Math.abs(x) > HUGE ? StrictMath.sin(x) : x == 0 ? x : sinAfterQuarters(x, 0);
  }

  public static float cos(float x) {
    return Math.abs(x) > FLOAT_HUGE ? (float) StrictMath.cos(x) : sinAfterQuarters(x, 1);
  }

  public static double cos(double x) {
    return Math.abs(x) > HUGE ? StrictMath.cos(x) : sinAfterQuarters(x, 1);
  }

  public static float tan(float x) {
    if (Math.abs(x) > FLOAT_HUGE) {
      return (float) StrictMath.tan(x);
    }
    float quarters = roundedQuarters(x);
    float r = rest(x, quarters);
    float sin = sinOfRest(r);
    float cos = cosOfRest(r);
    boolean isEven = (Float.floatToRawIntBits(quarters) & 1) == 0;
    return x == 0 ? x : (isEven ? sin : -cos) / (isEven ? cos : sin);
  }

  public static double tan(double x) {
    if (Math.abs(x) > HUGE) {
      return StrictMath.tan(x);
    }
    double quarters = roundedQuarters(x);
    double r = rest(x, quarters);
    double sin = sinOfRest(r);
    double cos = cosOfRest(r);
    boolean isEven = (Double.doubleToRawLongBits(quarters) & 1) == 0;
    return x == 0 ? x : (isEven ? sin : -cos) / (isEven ? cos : sin);
  }

  public static float asin(float x) {
    float size = Math.abs(x);
    float half = reducedAsin(size);
    return Math.copySign(size <= 0.5f ? half : FLOAT_QUARTER - fma(half, 2, -FLOAT_QUARTER_LOW), x);
  }

  public static double asin(double x) {
    double size = Math.abs(x);
    double half = reducedAsin(size);
    return Math.copySign(size <= 0.5 ? half : QUARTER - fma(half, 2, -QUARTER_LOW), x);
  }

  public static float acos(float x) {
    float size = Math.abs(x);
    float signed = Math.copySign(reducedAsin(size), x);
    float outer = 2 * (x < 0 ? FLOAT_QUARTER + (signed + FLOAT_QUARTER_LOW) : signed);
    return size <= 0.5f ? FLOAT_QUARTER - (signed - FLOAT_QUARTER_LOW) : outer;
  }

  public static double acos(double x) {
    double size = Math.abs(x);
    double signed = Math.copySign(reducedAsin(size), x);
    double outer = 2 * (x < 0 ? QUARTER + (signed + QUARTER_LOW) : signed);
    return size <= 0.5 ? QUARTER - (signed - QUARTER_LOW) : outer;
  }

  public static float atan(float x) {
    float size = Math.abs(x);
    float angle = atanUpToOne(size > 1 ? 1 / size : size);
    return Math.copySign(size > 1 ? FLOAT_QUARTER - (angle - FLOAT_QUARTER_LOW) : angle, x);
  }

  public static double atan(double x) {
    double size = Math.abs(x);
    double angle = atanUpToOne(size > 1 ? 1 / size : size);
    return Math.copySign(size > 1 ? QUARTER - (angle - QUARTER_LOW) : angle, x);
  }

  public static float atan2(float y, float x) {
    float height = Math.abs(y);
    float width = Math.abs(x);
    boolean isSteep = height > width;
    float reduced = atanUpToOne((isSteep ? width : height) / (isSteep ? height : width));
    // Two zeros or two infinities have no quotient.
    float angle = height != width ? reduced : width == 0 ? 0 : FLOAT_QUARTER / 2;
    boolean isLeft = Float.floatToRawIntBits(x) < 0;
    float quarters = isSteep ? 1 : isLeft ? 2 : 0f;
    float signed = isSteep == isLeft ? angle : -angle;
    return Math.copySign(fma(quarters, FLOAT_QUARTER, fma(quarters, FLOAT_QUARTER_LOW, signed)), y);
  }

  public static double atan2(double y, double x) {
    double height = Math.abs(y);
    double width = Math.abs(x);
    boolean isSteep = height > width;
    double reduced = atanUpToOne((isSteep ? width : height) / (isSteep ? height : width));
    // Two zeros or two infinities have no quotient.
    double angle = height != width ? reduced : width == 0 ? 0 : QUARTER / 2;
    boolean isLeft = Double.doubleToRawLongBits(x) < 0;
    double quarters = isSteep ? 1 : isLeft ? 2 : 0;
    double signed = isSteep == isLeft ? angle : -angle;
    return Math.copySign(fma(quarters, QUARTER, fma(quarters, QUARTER_LOW, signed)), y);
  }

  /** Returns the sine of an angle that is this many quarter turns further. */
  private static float sinAfterQuarters(float x, int further) {
    float quarters = roundedQuarters(x);
    float r = rest(x, quarters);
    int quadrant = Float.floatToRawIntBits(quarters) + further;
    float value = (quadrant & 1) == 0 ? sinOfRest(r) : cosOfRest(r);
    return Float.intBitsToFloat(Float.floatToRawIntBits(value) ^ ((quadrant & 2) << 30));
  }

  private static double sinAfterQuarters(double x, int further) {
    double quarters = roundedQuarters(x);
    double r = rest(x, quarters);
    long quadrant = Double.doubleToRawLongBits(quarters) + further;
    double value = (quadrant & 1) == 0 ? sinOfRest(r) : cosOfRest(r);
    return Double.longBitsToDouble(Double.doubleToRawLongBits(value) ^ ((quadrant & 2) << 62));
  }

  /** Returns the nearest number of quarter turns, with the rounder added. */
  private static float roundedQuarters(float x) {
    return fma(x, 1 / FLOAT_QUARTER, FLOAT_ROUNDER);
  }

  private static double roundedQuarters(double x) {
    return fma(x, 1 / QUARTER, DOUBLE_ROUNDER);
  }

  private static float rest(float x, float roundedQuarters) {
    float n = roundedQuarters - FLOAT_ROUNDER;
    return fma(n, -FLOAT_QUARTER_LOWEST, fma(n, -FLOAT_QUARTER_LOW, fma(n, -FLOAT_QUARTER, x)));
  }

  private static double rest(double x, double roundedQuarters) {
    double n = roundedQuarters - DOUBLE_ROUNDER;
    return fma(n, -QUARTER_LOWEST, fma(n, -QUARTER_LOW, fma(n, -QUARTER, x)));
  }

  private static float sinOfRest(float r) {
    float z = r * r;
    // (sin(r) / r - 1) / z
    return fma(r * z, polynomial(z, -0.16666664f, 0.008332687f, -0.00019575149f), r);
  }

  private static double sinOfRest(double r) {
    double z = r * r;
    // (sin(r) / r - 1) / z
    return fma(
        r * z,
        polynomial(
            z,
            -0.16666666666666666,
            0.008333333333330925,
            -0.00019841269836722418,
            2.755731608381636e-6,
            -2.5051127944014188e-8,
            1.5917848524808262e-10),
        r);
  }

  private static float cosOfRest(float r) {
    float z = r * r;
    // (cos(r) - 1 + z / 2) / (z * z)
    return fma(z, fma(z, polynomial(z, 0.041666664f, -0.0013888242f, 2.4535173e-5f), -0.5f), 1);
  }

  private static double cosOfRest(double r) {
    double z = r * r;
    // (cos(r) - 1 + z / 2) / (z * z)
    return fma(
        z,
        fma(
            z,
            polynomial(
                z,
                0.041666666666666664,
                -0.0013888888888887382,
                2.480158729874307e-5,
                -2.7557317260008837e-7,
                2.0876143827993133e-9,
                -1.1382456778061306e-11),
            -0.5),
        1);
  }

  /** Returns the inverse sine up to 1/2, and beyond that half of the inverse cosine. */
  private static float reducedAsin(float size) {
    float z = size <= 0.5f ? size * size : fma(size, -0.5f, 0.5f);
    float s = size <= 0.5f ? size : (float) Math.sqrt(z);
    // (asin(s) / s - 1) / z
    return fma(
        s * z, polynomial(z, 0.16666673f, 0.07498855f, 0.04500138f, 0.026554542f, 0.038085025f), s);
  }

  private static double reducedAsin(double size) {
    double z = size <= 0.5 ? size * size : fma(size, -0.5, 0.5);
    double s = size <= 0.5 ? size : Math.sqrt(z);
    // (asin(s) / s - 1) / z
    return fma(
        s * z,
        polynomial(
            fourthPower(z),
            polynomial(
                z,
                0.1666666666666665,
                0.07500000000020764,
                0.044642857103423646,
                0.03038194736709848),
            polynomial(
                z,
                0.02237204763174451,
                0.017355259955786323,
                0.013929652902326633,
                0.011875494382636922),
            polynomial(
                z,
                0.0078029494773533175,
                0.01603551434914882,
                -0.010749050339697808,
                0.028169218060881414)),
        s);
  }

  private static float atanUpToOne(float t) {
    float z = t * t;
    // (atan(t) / t - 1) / z
    return fma(
        t * z,
        polynomial(
            fourthPower(z),
            polynomial(z, -0.3333333f, 0.1999974f, -0.14278568f, 0.110337645f),
            polynomial(z, -0.0865688f, 0.06250169f, -0.03587154f, 0.013507771f),
            -0.0023869972f),
        t);
  }

  private static double atanUpToOne(double t) {
    double z = t * t;
    // (atan(t) / t - 1) / z
    return fma(
        t * z,
        polynomial(
            fourthPower(z),
            polynomial(
                z,
                -0.3333333333333333,
                0.1999999999999753,
                -0.14285714285384132,
                0.11111111093490827),
            polynomial(
                z,
                -0.09090908590891934,
                0.07692298971033217,
                -0.06666564699289104,
                0.05881506877793656),
            polynomial(
                z,
                -0.052579733342841106,
                0.04737749579527779,
                -0.04260356632601652,
                0.03749486812535247),
            polynomial(
                z,
                -0.031277189066996385,
                0.023696731580048622,
                -0.015535152475414177,
                0.008368931178450162),
            polynomial(
                z,
                -0.0034958859739163094,
                0.0010496035084968515,
                -0.00019996189377901382,
                1.806195461861215e-5)),
        t);
  }
}
