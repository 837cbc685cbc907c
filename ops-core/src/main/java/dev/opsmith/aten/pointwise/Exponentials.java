package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.aten.floats.FloatMath;

/** Exponentials, logarithms and roots. Integers give float32. */
public final class Exponentials {
  private Exponentials() {}

  /** Raises e to each element. */
  @Op("exp")
  @Pointwise(vector = VectorFunctions.class)
  public static double exp(double self) {
    return Math.exp(self);
  }

  @Pointwise
  public static float exp(float self) {
    return FloatMath.exp(self);
  }

  /** Computes {@code exp(self) - 1}, accurately near zero. */
  @Op("expm1")
  @Pointwise
  public static double expm1(double self) {
    return Math.expm1(self);
  }

  /** Takes the natural logarithm. */
  @Op("log")
  @Pointwise
  public static double log(double self) {
    return Math.log(self);
  }

  /** Computes {@code log(1 + self)}, accurately near zero. */
  @Op("log1p")
  @Pointwise
  public static double log1p(double self) {
    return Math.log1p(self);
  }

  /** Takes the logarithm to base 10. */
  @Op("log10")
  @Pointwise
  public static double log10(double self) {
    return Math.log10(self);
  }

  /** Takes the logarithm to base 2, exactly for a power of two. */
  @Op("log2")
  @Pointwise
  public static double log2(double self) {
    double quotient = Math.log(self) / Math.log(2);
    double whole = Math.rint(quotient);
    return Math.scalb(1.0, (int) whole) == self ? whole : quotient;
  }

  /** Takes the square root. */
  @Op("sqrt")
  @Pointwise(vector = VectorFunctions.class)
  public static double sqrt(double self) {
    return Math.sqrt(self);
  }

  /** Computes one over the square root. */
  @Op("rsqrt")
  @Pointwise
  public static double rsqrt(double self) {
    return 1 / Math.sqrt(self);
  }

  /** Computes the error function. */
  @Op("erf")
  @Pointwise(vector = VectorFunctions.class)
  public static double erf(double self) {
    return Erf.of(self);
  }

  @Pointwise
  public static float erf(float self) {
    return FloatMath.erf(self);
  }
}
