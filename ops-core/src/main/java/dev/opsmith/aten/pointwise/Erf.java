package dev.opsmith.aten.pointwise;

/**
 * The error function, which the JDK lacks: a Taylor polynomial around the nearest point of a grid.
 */
final class Erf {
  /** From here on, the nearest double is 1. */
  private static final int LIMIT = 6;

  private static final int POINTS_PER_UNIT = 32;

  /** Within 1/64 of a point, the first term left out is below 1e-17. */
  private static final int TERMS = 10;

  private static final double[] COEFFICIENTS = coefficients();

  private Erf() {}

  static double of(double x) {
    double size = Math.abs(x);
    if (!(size < LIMIT)) {
      return Math.signum(x);
    }
    int point = (int) (size * POINTS_PER_UNIT + 0.5);
    return Math.copySign(
        polynomial(COEFFICIENTS, point, size - (double) point / POINTS_PER_UNIT), x);
  }

  private static double polynomial(double[] coefficients, int point, double distance) {
    double sum = 0;
    for (int term = TERMS - 1; term >= 0; term--) {
      sum = sum * distance + coefficients[point * TERMS + term];
    }
    return sum;
  }

  private static double[] coefficients() {
    double[] table = new double[(LIMIT * POINTS_PER_UNIT + 1) * TERMS];
    for (int point = 0; point <= LIMIT * POINTS_PER_UNIT; point++) {
      int at = point * TERMS;
      double x = (double) point / POINTS_PER_UNIT;
      table[at + 1] = 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x);
      table[at] =
          x < 2 ? table[at + 1] * series(x) : 1 - table[at + 1] / (2 * continuedFraction(x));
      // The rest follow from y'' = -2xy'.
      for (int n = 0; n + 2 < TERMS; n++) {
        table[at + n + 2] =
            -2 * (x * (n + 1) * table[at + n + 1] + n * table[at + n]) / ((n + 1) * (n + 2));
      }
    }
    return table;
  }

  /** Abramowitz and Stegun, 7.1.6. */
  private static double series(double x) {
    double sum = 0;
    for (int n = 60; n > 0; n--) {
      sum = (sum + 1) * 2 * x * x / (2 * n + 1);
    }
    return x * (sum + 1);
  }

  /** Abramowitz and Stegun, 7.1.14. */
  private static double continuedFraction(double x) {
    double denominator = x;
    for (int n = 100; n > 0; n--) {
      denominator = x + n / (2 * denominator);
    }
    return denominator;
  }
}
