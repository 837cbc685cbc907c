package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;

/** Circular and hyperbolic functions, in radians. Integers give float32. */
public final class Trigonometry {
  private Trigonometry() {}

  /** Takes the sine. */
  @Op("sin")
  @Pointwise
  public static double sin(double self) {
    return DoubleMath.sin(self);
  }

  @Pointwise
  public static float sin(float self) {
    return FloatMath.sin(self);
  }

  /** Takes the cosine. */
  @Op("cos")
  @Pointwise
  public static double cos(double self) {
    return DoubleMath.cos(self);
  }

  @Pointwise
  public static float cos(float self) {
    return FloatMath.cos(self);
  }

  /** Takes the tangent. */
  @Op("tan")
  @Pointwise
  public static double tan(double self) {
    return DoubleMath.tan(self);
  }

  @Pointwise
  public static float tan(float self) {
    return FloatMath.tan(self);
  }

  /** Takes the inverse sine. */
  @Op("asin")
  @Pointwise
  public static double asin(double self) {
    return DoubleMath.asin(self);
  }

  @Pointwise
  public static float asin(float self) {
    return FloatMath.asin(self);
  }

  /** Takes the inverse cosine. */
  @Op("acos")
  @Pointwise
  public static double acos(double self) {
    return DoubleMath.acos(self);
  }

  @Pointwise
  public static float acos(float self) {
    return FloatMath.acos(self);
  }

  /** Takes the inverse tangent. */
  @Op("atan")
  @Pointwise
  public static double atan(double self) {
    return DoubleMath.atan(self);
  }

  @Pointwise
  public static float atan(float self) {
    return FloatMath.atan(self);
  }

  /** Returns the angle of the point whose x is {@code other} and whose y is {@code self}. */
  @Op("atan2")
  @Pointwise
  public static double atan2(double self, double other) {
    return DoubleMath.atan2(self, other);
  }

  @Pointwise
  public static float atan2(float self, float other) {
    return FloatMath.atan2(self, other);
  }

  /** Takes the hyperbolic sine. */
  @Op("sinh")
  @Pointwise
  public static double sinh(double self) {
    return DoubleMath.sinh(self);
  }

  @Pointwise
  public static float sinh(float self) {
    return FloatMath.sinh(self);
  }

  /** Takes the hyperbolic cosine. */
  @Op("cosh")
  @Pointwise
  public static double cosh(double self) {
    return DoubleMath.cosh(self);
  }

  @Pointwise
  public static float cosh(float self) {
    return FloatMath.cosh(self);
  }

  /** Takes the hyperbolic tangent. */
  @Op("tanh")
  @Pointwise
  public static double tanh(double self) {
    return DoubleMath.tanh(self);
  }

  @Pointwise
  public static float tanh(float self) {
    return FloatMath.tanh(self);
  }

  /** Takes the inverse hyperbolic sine. */
  @Op("asinh")
  @Pointwise
  public static double asinh(double self) {
    return DoubleMath.asinh(self);
  }

  @Pointwise
  public static float asinh(float self) {
    return FloatMath.asinh(self);
  }

  /** Takes the inverse hyperbolic cosine. */
  @Op("acosh")
  @Pointwise
  public static double acosh(double self) {
    return DoubleMath.acosh(self);
  }

  @Pointwise
  public static float acosh(float self) {
    return FloatMath.acosh(self);
  }

  /** Takes the inverse hyperbolic tangent. */
  @Op("atanh")
  @Pointwise
  public static double atanh(double self) {
    return DoubleMath.atanh(self);
  }

  @Pointwise
  public static float atanh(float self) {
    return FloatMath.atanh(self);
  }

  /** Converts degrees to radians. */
  @Op("deg2rad")
  @Pointwise
  public static double toRadians(double self) {
    return self * (Math.PI / 180);
  }

  /** Converts radians to degrees. */
  @Op("rad2deg")
  @Pointwise
  public static double toDegrees(double self) {
    return self * (180 / Math.PI);
  }

  /** Returns the length of the hypotenuse, without overflow on the way. */
  @Op("hypot")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hypot(double self, double other) {
    return DoubleMath.hypot(self, other);
  }

  @Pointwise
  public static float hypot(float self, float other) {
    return FloatMath.hypot(self, other);
  }

  /** Computes {@code sin(pi x) / (pi x)}, which is 1 at zero. */
  @Op("sinc")
  @Pointwise
  public static double sinc(double self) {
    // The series gives zero its second derivative.
    return self == 0
        ? 1 - self * self * (Math.PI * Math.PI / 6)
        : DoubleMath.sin(Math.PI * self) / (Math.PI * self);
  }

  @Pointwise
  public static float sinc(float self) {
    return self == 0
        ? 1 - self * self * (float) (Math.PI * Math.PI / 6)
        : FloatMath.sin((float) Math.PI * self) / ((float) Math.PI * self);
  }
}
