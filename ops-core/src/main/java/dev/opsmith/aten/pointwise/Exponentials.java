package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;

/** Exponentials, logarithms and roots. Integers give float32. */
public final class Exponentials {
  private Exponentials() {}

  /** Raises e to each element. */
  @Op("exp")
  @Pointwise
  public static double exp(double self) {
    return DoubleMath.exp(self);
  }

  @Pointwise
  public static float exp(float self) {
    return FloatMath.exp(self);
  }

  /** Computes {@code exp(self) - 1}, accurately near zero. */
  @Op("expm1")
  @Pointwise
  public static double expm1(double self) {
    return DoubleMath.expm1(self);
  }

  @Pointwise
  public static float expm1(float self) {
    return FloatMath.expm1(self);
  }

  /** Takes the natural logarithm. */
  @Op("log")
  @Pointwise
  public static double log(double self) {
    return DoubleMath.log(self);
  }

  @Pointwise
  public static float log(float self) {
    return FloatMath.log(self);
  }

  /** Computes {@code log(1 + self)}, accurately near zero. */
  @Op("log1p")
  @Pointwise
  public static double log1p(double self) {
    return DoubleMath.log1p(self);
  }

  @Pointwise
  public static float log1p(float self) {
    return FloatMath.log1p(self);
  }

  /** Takes the logarithm to base 10. */
  @Op("log10")
  @Pointwise
  public static double log10(double self) {
    return DoubleMath.log10(self);
  }

  @Pointwise
  public static float log10(float self) {
    return FloatMath.log10(self);
  }

  /** Takes the logarithm to base 2, exactly for a power of two. */
  @Op("log2")
  @Pointwise
  public static double log2(double self) {
    return DoubleMath.log2(self);
  }

  @Pointwise
  public static float log2(float self) {
    return FloatMath.log2(self);
  }

  /** Takes the square root. */
  @Op("sqrt")
  @Pointwise
  public static double sqrt(double self) {
    return Math.sqrt(self);
  }

  /** Computes one over the square root. */
  @Op("rsqrt")
  @Pointwise
  public static double rsqrt(double self) {
    return DoubleMath.rsqrt(self);
  }

  @Pointwise
  public static float rsqrt(float self) {
    return FloatMath.rsqrt(self);
  }

  /** Computes the error function. */
  @Op("erf")
  @Pointwise
  public static double erf(double self) {
    return DoubleMath.erf(self);
  }

  @Pointwise
  public static float erf(float self) {
    return FloatMath.erf(self);
  }
}
