package dev.opsmith.aten.special;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The gamma functions of Commons Numbers, continued to the arguments that it leaves out. */
final class Gamma {
  private static final int DIRECT_TERMS = 12;

  /** The Bernoulli numbers of even index, from the second on. */
  private static final double[] BERNOULLI = {
    1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6, -3617.0 / 510
  };

  private Gamma() {}

  static double logOfAbs(double x) {
    if (Double.isInfinite(x) || (x <= 0 && x == Math.rint(x))) {
      return Double.POSITIVE_INFINITY;
    }
    return x > 0
        ? LogGamma.value(x)
        : Math.log(Math.PI / Math.abs(Math.sin(Math.PI * (x - Math.rint(x)))))
            - LogGamma.value(1 - x);
  }

  static double digamma(double x) {
    if (x == 0) {
      return -1 / x;
    } else if (x < 0) {
      return x == Math.rint(x)
          ? Double.NaN
          : digamma(1 - x) - Math.PI / Math.tan(Math.PI * (x - Math.rint(x)));
    }
    // The library's series for small arguments has only eight digits.
    return x < 1 ? Digamma.value(x + 1) - 1 / x : Digamma.value(x);
  }

  static double lower(double a, double x) {
    return isInside(a, x) ? RegularizedGamma.P.value(a, x) : lowerAtEdge(a, x);
  }

  static double upper(double a, double x) {
    return isInside(a, x) ? RegularizedGamma.Q.value(a, x) : 1 - lowerAtEdge(a, x);
  }

  /** Adds the first terms, and estimates the rest by the Euler-Maclaurin formula. */
  static double zeta(double s, double q) {
    if (s == 1 || (s > 1 && q <= 0 && q == Math.rint(q))) {
      return Double.POSITIVE_INFINITY;
    } else if (!(s > 1) || Double.isNaN(q) || (q < 0 && s != Math.rint(s))) {
      return Double.NaN;
    } else if (q < 0) {
      // The terms below zero are those of a series that runs the other way, less its tail.
      double fraction = q - Math.floor(q);
      return zeta(s, fraction) + (s % 2 == 0 ? 1 : -1) * (zeta(s, 1 - fraction) - zeta(s, 1 - q));
    }
    double total = 0;
    for (int k = 0; k < DIRECT_TERMS; k++) {
      total += Math.pow(q + k, -s);
    }
    double start = q + DIRECT_TERMS;
    double first = Math.pow(start, -s);
    if (first == 0) {
      return total;
    }
    total += first * start / (s - 1) + first / 2;
    double term = first * s / (2 * start);
    for (int k = 1; k <= BERNOULLI.length; k++) {
      total += BERNOULLI[k - 1] * term;
      term *= (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * start * start);
    }
    return total;
  }

  private static boolean isInside(double a, double x) {
    return a > 0 && x > 0 && Double.isFinite(a) && Double.isFinite(x);
  }

  private static double lowerAtEdge(double a, double x) {
    return !(a >= 0 && x >= 0) || a == x ? Double.NaN : a < x ? 1 : 0;
  }
}
