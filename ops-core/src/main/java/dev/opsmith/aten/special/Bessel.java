package dev.opsmith.aten.special;

/**
 * Bessel functions, from recurrences and series near zero and from Hankel's expansions far from it.
 */
final class Bessel {
  private static final double EULER = 0.5772156649015329;
  private static final double AIRY_AT_ZERO = 0.3550280538878172;
  private static final double AIRY_SLOPE_AT_ZERO = -0.2588194037928068;
  private static final double NEGLIGIBLE = 1e-18;

  /** Below this, a function equals its leading term. */
  private static final double TINY = 1e-10;

  private static final double FAR = 20;
  private static final double AIRY_FAR = 7;
  private static final int HANKEL_TERMS = 24;

  private Bessel() {}

  static double j(int order, double x) {
    double size = Math.abs(x);
    double value =
        size < TINY
            ? (order == 0 ? 1 : size / 2)
            : size < FAR ? downward(size)[order] : oscillating(order, size, 0);
    return order == 1 && x < 0 ? -value : value;
  }

  static double y(int order, double x) {
    if (!(x >= TINY)) {
      return x < 0
          ? Double.NaN
          : 2 / Math.PI * (order == 0 ? Math.log(x / 2) + EULER : -1 / Math.abs(x));
    } else if (x >= FAR) {
      return oscillating(order, x, Math.PI / 2);
    }
    // This is Neumann's series for order 0, and minus its derivative for order 1.
    double[] j = downward(x);
    double total = (Math.log(x / 2) + EULER) * j[order] - (order == 0 ? 0 : j[0] / x);
    for (int k = 1; 2 * k + 1 < j.length; k++) {
      total +=
          (k % 2 == 0 ? 1 : -1) * (order == 0 ? -2 * j[2 * k] : j[2 * k - 1] - j[2 * k + 1]) / k;
    }
    return 2 / Math.PI * total;
  }

  static double i(int order, double x) {
    double root = Math.exp(Math.abs(x) / 2);
    return scaledI(order, x) * root * root;
  }

  static double scaledI(int order, double x) {
    double size = Math.abs(x);
    double total = 0;
    if (size < FAR) {
      double term = (order == 0 ? 1 : size / 2) * Math.exp(-size);
      for (int k = 1; term > total * NEGLIGIBLE; k++) {
        total += term;
        term *= size * size / (4.0 * k * (k + order));
      }
    } else {
      double[] terms = hankelTerms(order, size);
      for (int k = 0; k < terms.length; k++) {
        total += k % 2 == 0 ? terms[k] : -terms[k];
      }
      total /= Math.sqrt(2 * Math.PI * size);
    }
    return order == 1 && x < 0 ? -total : total;
  }

  /**
   * Integrates {@code exp(-x (cosh t - 1)) cosh(order t)}, for which the trapezoid rule converges
   * very fast.
   */
  static double scaledK(double order, double x) {
    if (!(x >= TINY) || Double.isInfinite(x)) {
      return x < 0
          ? Double.NaN
          : x > 1 ? 0 : order == 0 ? -Math.log(x / 2) - EULER : 1 / Math.abs(x);
    }
    double step = Math.min(0.2, 0.5 / Math.sqrt(x));
    double total = 0.5;
    double term = 1;
    for (int k = 1; term > total * NEGLIGIBLE; k++) {
      double half = Math.sinh(k * step / 2);
      term = Math.exp(-2 * half * half * x) * Math.cosh(order * k * step);
      total += term;
    }
    return total * step;
  }

  static double airy(double x) {
    double phase = 2 * Math.pow(Math.abs(x), 1.5) / 3;
    if (Double.isInfinite(x)) {
      return Double.NaN;
    } else if (x >= 1) {
      return Math.sqrt(x / 3) / Math.PI * scaledK(1.0 / 3, phase) * Math.exp(-phase);
    } else if (!(x > -AIRY_FAR)) {
      return Math.sqrt(-x) / 3 * (oscillating(1.0 / 3, phase, 0) + oscillating(-1.0 / 3, phase, 0));
    }
    double even = AIRY_AT_ZERO;
    double odd = AIRY_SLOPE_AT_ZERO * x;
    double total = 0;
    for (int k = 3; Math.abs(even) + Math.abs(odd) > NEGLIGIBLE; k += 3) {
      total += even + odd;
      even *= x * x * x / (k * (k - 1));
      odd *= x * x * x / (k * (k + 1));
    }
    return total;
  }

  /**
   * Returns the first kind for each order from 0, by Miller's recurrence from an order at which it
   * has vanished.
   */
  private static double[] downward(double x) {
    double[] j = new double[2 * (int) (x < 1 ? 10 : x + 16)];
    j[j.length - 2] = Double.MIN_NORMAL;
    double total = 0;
    for (int order = j.length - 2; order > 0; order--) {
      j[order - 1] = 2 * order / x * j[order] - j[order + 1];
      total += order % 2 == 0 ? 2 * j[order] : 0;
    }
    total += j[0];
    for (int order = 0; order < j.length; order++) {
      j[order] /= total;
    }
    return j;
  }

  /** Returns the first kind, or the second if it lags by a quarter turn. */
  private static double oscillating(double order, double x, double lag) {
    double[] terms = hankelTerms(order, x);
    double total = 0;
    for (int k = 0; k < terms.length; k++) {
      double shift = (k - order - 0.5) * Math.PI / 2 - lag;
      total += terms[k] * (Math.cos(x) * Math.cos(shift) - Math.sin(x) * Math.sin(shift));
    }
    return total * Math.sqrt(2 / (Math.PI * x));
  }

  private static double[] hankelTerms(double order, double x) {
    double[] terms = new double[HANKEL_TERMS];
    terms[0] = 1;
    for (int k = 1; k < terms.length; k++) {
      terms[k] = terms[k - 1] * (4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    }
    return terms;
  }
}
