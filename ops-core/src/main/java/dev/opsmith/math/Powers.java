package dev.opsmith.math;

import static dev.opsmith.math.Exponentials.LN2_HIGH;
import static dev.opsmith.math.Exponentials.LN2_LOW;
import static dev.opsmith.math.Fma.fma;
import static dev.opsmith.math.Polynomials.fourthPower;
import static dev.opsmith.math.Polynomials.polynomial;

/** Powers and roots. */
public final class Powers {
  private static final double TWO_THIRDS_HIGH = 2.0 / 3;
  private static final double TWO_THIRDS_LOW = 3.700743415417188e-17;

  private Powers() {}

  /**
   * The first two cases make a loop with such a constant exponent as fast as one that multiplies.
   */
  public static float pow(float x, float y) {
    if (y == 2) {
      return x * x;
    } else if (y == 3) {
      return x * x * x;
    }
    return withSign(x, y, (float) Exponentials.exp(y * Logarithms.log((double) Math.abs(x))));
  }

  public static double pow(double x, double y) {
    if (y == 2) {
      return x * x;
    } else if (y == 3) {
      return x * x * x;
    }
    return withSign(x, y, powOfSize(Math.abs(x), y));
  }

  /**
   * The exponential magnifies an error in the logarithm by up to 700, so that is kept as a high and
   * a low part. It is {@code n * log(2) + 2 * atanh(s)}, and the first two terms of the series for
   * atanh have low parts too.
   */
  private static double powOfSize(double x, double y) {
    double n = Logarithms.exponent(x);
    double f = Logarithms.fraction(x);
    double divisor = 2 + f;
    double reciprocal = 1 / divisor;
    double s = f * reciprocal;
    double sLow = (fma(-s, divisor, f) - s * (f - (divisor - 2))) * reciprocal;
    double z = s * s;
    double cube = z * s;
    double cubeLow = fma(z, s, -cube) + fma(fma(s, s, -z), s, 3 * z * sLow);
    double second = cube * TWO_THIRDS_HIGH;
    double secondLow =
        fma(cube, TWO_THIRDS_HIGH, -second) + fma(cubeLow, TWO_THIRDS_HIGH, cube * TWO_THIRDS_LOW);
    // (2 * atanh(s) / s - 2 - 2 * z / 3) / (z * z)
    double others =
        z
            * fma(
                2 * z,
                sLow,
                cube
                    * polynomial(
                        fourthPower(z),
                        polynomial(
                            z, 0.4, 0.2857142857142937, 0.22222222221652765, 0.18181818336099848),
                        polynomial(
                            z,
                            0.1538459488700718,
                            0.1333480879881234,
                            0.11706126464563398,
                            0.11724327060846747)));
    double series = 2 * s + second;
    double whole = n * LN2_HIGH;
    double sum = whole + series;
    double low =
        (whole - sum + series)
            + (2 * s - series + second)
            + fma(n, LN2_LOW, fma(2, sLow, secondLow) + others);
    double log = sum + low;
    double product = y * Logarithms.unlessSpecial(x, log);
    return Exponentials.expOfSum(product, fma(y, sum - log + low, fma(y, log, -product)));
  }

  /** Takes the power of the base's absolute value. */
  private static float withSign(float x, float y, float power) {
    boolean isWhole = Math.rint(y) == y;
    boolean isOdd = isWhole && Math.rint(y * 0.5f) != y * 0.5f;
    boolean isComplex = !isWhole && x < 0 && x > Float.NEGATIVE_INFINITY;
    return y == 0 ? 1 : isComplex ? Float.NaN : isOdd ? Math.copySign(power, x) : power;
  }

  private static double withSign(double x, double y, double power) {
    boolean isWhole = Math.rint(y) == y;
    boolean isOdd = isWhole && Math.rint(y * 0.5) != y * 0.5;
    boolean isComplex = !isWhole && x < 0 && x > Double.NEGATIVE_INFINITY;
    return y == 0 ? 1 : isComplex ? Double.NaN : isOdd ? Math.copySign(power, x) : power;
  }

  /** One step of Newton's method removes the error that the exponential has magnified. */
  public static float cbrt(float x) {
    float size = Math.abs(x);
    float rough = Exponentials.exp(Logarithms.log(size) * (1f / 3));
    float square = rough * rough;
    float quotient = size / square;
    // What the square lost in rounding makes the quotient a little too large.
    float error = (rough - quotient) + fma(rough, rough, -square) / rough;
    return size > 0 && size < Float.POSITIVE_INFINITY
        ? Math.copySign(fma(error, -1f / 3, rough), x)
        : x;
  }

  public static double cbrt(double x) {
    double size = Math.abs(x);
    double rough = Exponentials.exp(Logarithms.log(size) * (1.0 / 3));
    double square = rough * rough;
    double quotient = size / square;
    // What the square lost in rounding makes the quotient a little too large.
    double error = (rough - quotient) + fma(rough, rough, -square) / rough;
    return size > 0 && size < Double.POSITIVE_INFINITY
        ? Math.copySign(fma(error, -1.0 / 3, rough), x)
        : x;
  }

  public static float hypot(float x, float y) {
    float length = (float) Math.sqrt((double) x * x + (double) y * y);
    return Float.isInfinite(x) || Float.isInfinite(y) ? Float.POSITIVE_INFINITY : length;
  }

  /** A power of two brings the squares into range, and changes no digit. */
  public static double hypot(double x, double y) {
    double size = Math.abs(x) + Math.abs(y);
    double scale = size > 0x1p500 ? 0x1p-600 : size < 0x1p-500 ? 0x1p600 : 1;
    double a = x * scale;
    double b = y * scale;
    double length = Math.sqrt(fma(a, a, b * b)) / scale;
    return Double.isInfinite(x) || Double.isInfinite(y) ? Double.POSITIVE_INFINITY : length;
  }
}
