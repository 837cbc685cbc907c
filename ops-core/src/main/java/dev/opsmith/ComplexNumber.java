package dev.opsmith;

/**
 * One element of a complex64 or a complex128 tensor.
 *
 * @param real the real part
 * @param imag the imaginary part
 */
public record ComplexNumber(double real, double imag) {
  /** Returns the sum. */
  public ComplexNumber plus(ComplexNumber other) {
    return new ComplexNumber(real + other.real, imag + other.imag);
  }

  /** Returns the difference. */
  public ComplexNumber minus(ComplexNumber other) {
    return new ComplexNumber(real - other.real, imag - other.imag);
  }

  /** Returns the product. */
  public ComplexNumber times(ComplexNumber other) {
    return new ComplexNumber(
        real * other.real - imag * other.imag, real * other.imag + imag * other.real);
  }

  /** Returns the product with a real number. */
  public ComplexNumber times(double factor) {
    return new ComplexNumber(real * factor, imag * factor);
  }

  /**
   * Returns this number divided by another. It uses Smith's method (1962), which avoids overflow by
   * not squaring the parts.
   */
  public ComplexNumber div(ComplexNumber other) {
    if (other.imag == 0) {
      return new ComplexNumber(real / other.real, imag / other.real);
    }
    if (Math.abs(other.real) >= Math.abs(other.imag)) {
      double ratio = other.imag / other.real;
      double divisor = other.real + other.imag * ratio;
      return new ComplexNumber((real + imag * ratio) / divisor, (imag - real * ratio) / divisor);
    }
    double ratio = other.real / other.imag;
    double divisor = other.imag + other.real * ratio;
    return new ComplexNumber((real * ratio + imag) / divisor, (imag * ratio - real) / divisor);
  }

  /** Returns the absolute value, which is the distance from zero. */
  public double abs() {
    return Math.hypot(real, imag);
  }

  /** Returns the angle from the positive real axis, from -pi to pi. */
  public double angle() {
    return Math.atan2(imag, real);
  }
}
