package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.aten.floats.FloatMath;

/** Circular and hyperbolic functions, in radians. Integers give float32. */
public final class Trigonometry {
  private Trigonometry() {}

  /** Beyond this, adding 1 to a square changes nothing, and the square may overflow. */
  private static final double HUGE = 1e9;

  /** Takes the sine. */
  @Op("sin")
  @Pointwise
  public static double sin(double self) {
    return Math.sin(self);
  }

  /** Takes the cosine. */
  @Op("cos")
  @Pointwise
  public static double cos(double self) {
    return Math.cos(self);
  }

  /** Takes the tangent. */
  @Op("tan")
  @Pointwise
  public static double tan(double self) {
    return Math.tan(self);
  }

  /** Takes the inverse sine. */
  @Op("asin")
  @Pointwise
  public static double asin(double self) {
    return Math.asin(self);
  }

  /** Takes the inverse cosine. */
  @Op("acos")
  @Pointwise
  public static double acos(double self) {
    return Math.acos(self);
  }

  /** Takes the inverse tangent. */
  @Op("atan")
  @Pointwise
  public static double atan(double self) {
    return Math.atan(self);
  }

  /** Returns the angle of the point whose x is {@code other} and whose y is {@code self}. */
  @Op("atan2")
  @Pointwise
  public static double atan2(double self, double other) {
    return Math.atan2(self, other);
  }

  /** Takes the hyperbolic sine. */
  @Op("sinh")
  @Pointwise
  public static double sinh(double self) {
    return Math.sinh(self);
  }

  /** Takes the hyperbolic cosine. */
  @Op("cosh")
  @Pointwise
  public static double cosh(double self) {
    return Math.cosh(self);
  }

  /** Takes the hyperbolic tangent. */
  @Op("tanh")
  @Pointwise(vector = VectorFunctions.class)
  public static double tanh(double self) {
    return Math.tanh(self);
  }

  @Pointwise
  public static float tanh(float self) {
    return FloatMath.tanh(self);
  }

  /** Takes the inverse hyperbolic sine. */
  @Op("asinh")
  @Pointwise
  public static double asinh(double self) {
    double x = Math.abs(self);
    double size =
        x > HUGE ? Math.log(x) + Math.log(2) : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    return Math.copySign(size, self);
  }

  /** Takes the inverse hyperbolic cosine. */
  @Op("acosh")
  @Pointwise
  public static double acosh(double self) {
    double excess = self < 1 ? Double.NaN : self - 1;
    return self > HUGE
        ? Math.log(self) + Math.log(2)
        : Math.log1p(excess + Math.sqrt(excess * (excess + 2)));
  }

  /** Takes the inverse hyperbolic tangent. */
  @Op("atanh")
  @Pointwise
  public static double atanh(double self) {
    return (Math.log1p(self) - Math.log1p(-self)) / 2;
  }
}
