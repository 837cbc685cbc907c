package dev.opsmith.math;

import static dev.opsmith.math.Fma.fma;

/**
 * Polynomials, with the constant coefficient first. A long one is written as a polynomial in the
 * fourth power whose coefficients are cubics, because the processor can work on those side by side.
 */
final class Polynomials {
  private Polynomials() {}

  static float fourthPower(float x) {
    return (x * x) * (x * x);
  }

  static float polynomial(float x, float c0, float c1, float c2) {
    return fma(fma(c2, x, c1), x, c0);
  }

  static float polynomial(float x, float c0, float c1, float c2, float c3) {
    return fma(fma(fma(c3, x, c2), x, c1), x, c0);
  }

  static float polynomial(float x, float c0, float c1, float c2, float c3, float c4) {
    return fma(fma(fma(fma(c4, x, c3), x, c2), x, c1), x, c0);
  }

  static float polynomial(float x, float c0, float c1, float c2, float c3, float c4, float c5) {
    return fma(fma(fma(fma(fma(c5, x, c4), x, c3), x, c2), x, c1), x, c0);
  }

  static double fourthPower(double x) {
    return (x * x) * (x * x);
  }

  static double polynomial(double x, double c0, double c1) {
    return fma(c1, x, c0);
  }

  static double polynomial(double x, double c0, double c1, double c2) {
    return fma(fma(c2, x, c1), x, c0);
  }

  static double polynomial(double x, double c0, double c1, double c2, double c3) {
    return fma(fma(fma(c3, x, c2), x, c1), x, c0);
  }

  static double polynomial(double x, double c0, double c1, double c2, double c3, double c4) {
    return fma(fma(fma(fma(c4, x, c3), x, c2), x, c1), x, c0);
  }

  static double polynomial(
      double x, double c0, double c1, double c2, double c3, double c4, double c5) {
    return fma(fma(fma(fma(fma(c5, x, c4), x, c3), x, c2), x, c1), x, c0);
  }
}
