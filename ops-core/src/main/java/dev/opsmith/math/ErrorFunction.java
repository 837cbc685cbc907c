package dev.opsmith.math;

import static dev.opsmith.math.Exponentials.clamp;
import static dev.opsmith.math.Fma.fma;
import static dev.opsmith.math.Polynomials.fourthPower;
import static dev.opsmith.math.Polynomials.polynomial;

/** The error function and its complement. */
public final class ErrorFunction {
  private ErrorFunction() {}

  /**
   * A fraction that minimizes the largest error, and needs no exponential. It reaches 1 at the
   * limit.
   */
  public static float erf(float value) {
    float x = clamp(value, -3.6098816f, 3.6098816f);
    float z = x * x;
    return x
        * polynomial(
            z, 1.1283791f, 0.19040512f, 0.052748557f, 0.0037655635f, 2.848823e-4f, 2.0501068e-6f)
        / polynomial(z, 1, 0.5020749f, 0.11410856f, 0.014969108f, 0.001162524f, 3.8091897e-5f);
  }

  /**
   * The polynomial is for {@code -log(erfc(x)) / x}, and minimizes the largest error of the result.
   * That is 1 from 6 on.
   */
  public static double erf(double x) {
    double size = Math.abs(x) > 6 ? 6 : Math.abs(x);
    double slope =
        fma(
            size,
            polynomial(
                fourthPower(size),
                polynomial(
                    size,
                    0.6366197723676118,
                    0.10277260330004763,
                    -0.019128446962789314,
                    -0.00020919523347516126),
                polynomial(
                    size,
                    0.0016962105520807002,
                    -0.0005901469151366252,
                    2.5955536868766692e-5,
                    6.428923326959114e-5),
                polynomial(
                    size,
                    -2.9322163418335208e-5,
                    2.794003446306242e-6,
                    3.5666353848566806e-6,
                    -2.4313958371174633e-6),
                polynomial(
                    size,
                    8.54744400642772e-7,
                    -1.746150646755756e-7,
                    8.578405572216227e-9,
                    7.718331310093835e-9),
                polynomial(
                    size,
                    -3.1378436879313355e-9,
                    6.783502627596377e-10,
                    -9.512335237332111e-11,
                    8.688845834530599e-12),
                polynomial(size, -4.737152087890567e-13, 1.1755098442773804e-14)),
            1.1283791670955126);
    return Math.copySign(Exponentials.expm1(-size * slope), x);
  }

  public static float erfc(float x) {
    float size = Math.abs(x);
    float tail = tail(size > 10.1f ? 10.1f : size);
    return size < 0.5f ? 1 - erf(x) : x < 0 ? 2 - tail : tail;
  }

  public static double erfc(double x) {
    double size = Math.abs(x);
    double tail = tail(size > 27.3 ? 27.3 : size);
    return size < 0.5 ? 1 - erf(x) : x < 0 ? 2 - tail : tail;
  }

  /** Returns {@code erfc(x)} from 1/2 up to where that is zero. */
  private static float tail(float x) {
    float reciprocal = 1 / (x + 2);
    float t = (x - 2) * reciprocal;
    // erfc(x) * exp(x * x) / reciprocal
    float factor =
        reciprocal
            * polynomial(
                fourthPower(t),
                polynomial(t, 1.0215827f, -0.68716073f, 0.2794717f, -0.03644002f),
                polynomial(t, -0.02150271f, 0.006461574f, 0.0030373354f, -0.0007877074f),
                -0.00051865f);
    // The exponential would magnify what the square loses in rounding.
    float square = x * x;
    return Exponentials.exp(-square) * fma(fma(-x, x, square), factor, factor);
  }

  private static double tail(double x) {
    double reciprocal = 1 / (x + 4);
    double t = (x - 4) * reciprocal;
    // erfc(x) * exp(x * x) / reciprocal
    double factor =
        reciprocal
            * polynomial(
                fourthPower(t),
                polynomial(
                    t,
                    1.095995661000491,
                    -0.976548729080882,
                    0.7732087022652363,
                    -0.5408538313132324),
                polynomial(
                    t,
                    0.3308515878780618,
                    -0.1740109372400393,
                    0.07638151490803642,
                    -0.026370053338472935),
                polynomial(
                    t,
                    0.006112055672571047,
                    -0.0002809588835938251,
                    -0.00045505281611243366,
                    0.00017681292513298496),
                polynomial(
                    t,
                    -3.634521796184234e-6,
                    -1.8861279559030603e-5,
                    4.6923647135526945e-6,
                    1.425097412822518e-6),
                polynomial(
                    t,
                    -8.420789737970805e-7,
                    -7.677689237724802e-8,
                    1.1908446547593646e-7,
                    1.799823735083669e-9),
                fma(t, -1.4905925494739523e-10, -1.2008916666448314e-8));
    // The exponential would magnify what the square loses in rounding.
    double square = x * x;
    return Exponentials.exp(-square) * fma(fma(-x, x, square), factor, factor);
  }
}
