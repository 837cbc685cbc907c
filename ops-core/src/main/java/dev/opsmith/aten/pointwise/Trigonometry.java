package dev.opsmith.aten.pointwise;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;

/** Circular and hyperbolic functions, in radians. Integers give float32. */
public final class Trigonometry {
  private Trigonometry() {}

  /**
   * Computes the sine of each element. Integer inputs give a float32 result.
   *
   * @param self the angles, in radians
   */
  @Op("sin")
  @Pointwise
  public static double sin(double self) {
    return DoubleMath.sin(self);
  }

  @Pointwise
  public static float sin(float self) {
    return FloatMath.sin(self);
  }

  /**
   * Computes the cosine of each element. Integer inputs give a float32 result.
   *
   * @param self the angles, in radians
   */
  @Op("cos")
  @Pointwise
  public static double cos(double self) {
    return DoubleMath.cos(self);
  }

  @Pointwise
  public static float cos(float self) {
    return FloatMath.cos(self);
  }

  /**
   * Computes the tangent of each element. Integer inputs give a float32 result.
   *
   * @param self the angles, in radians
   */
  @Op("tan")
  @Pointwise
  public static double tan(double self) {
    return DoubleMath.tan(self);
  }

  @Pointwise
  public static float tan(float self) {
    return FloatMath.tan(self);
  }

  /**
   * Computes the inverse sine of each element, in radians. An element outside the range from -1 to
   * 1 gives NaN. Integer inputs give a float32 result.
   */
  @Op("asin")
  @Pointwise
  public static double asin(double self) {
    return DoubleMath.asin(self);
  }

  @Pointwise
  public static float asin(float self) {
    return FloatMath.asin(self);
  }

  /**
   * Computes the inverse cosine of each element, in radians. An element outside the range from -1
   * to 1 gives NaN. Integer inputs give a float32 result.
   */
  @Op("acos")
  @Pointwise
  public static double acos(double self) {
    return DoubleMath.acos(self);
  }

  @Pointwise
  public static float acos(float self) {
    return FloatMath.acos(self);
  }

  /**
   * Computes the inverse tangent of each element, in radians. Integer inputs give a float32 result.
   */
  @Op("atan")
  @Pointwise
  public static double atan(double self) {
    return DoubleMath.atan(self);
  }

  @Pointwise
  public static float atan(float self) {
    return FloatMath.atan(self);
  }

  /**
   * Computes the angle of each point whose y coordinate is in {@code self} and whose x coordinate
   * is in {@code other}. The angle is in radians, from -pi to pi. Integer inputs give a float32
   * result.
   *
   * @param self the y coordinates
   * @param other the x coordinates, which are broadcast with {@code self}
   */
  @Op("atan2")
  @Pointwise
  public static double atan2(double self, double other) {
    return DoubleMath.atan2(self, other);
  }

  @Pointwise
  public static float atan2(float self, float other) {
    return FloatMath.atan2(self, other);
  }

  /** Computes the hyperbolic sine of each element. Integer inputs give a float32 result. */
  @Op("sinh")
  @Pointwise
  public static double sinh(double self) {
    return DoubleMath.sinh(self);
  }

  @Pointwise
  public static float sinh(float self) {
    return FloatMath.sinh(self);
  }

  /** Computes the hyperbolic cosine of each element. Integer inputs give a float32 result. */
  @Op("cosh")
  @Pointwise
  public static double cosh(double self) {
    return DoubleMath.cosh(self);
  }

  @Pointwise
  public static float cosh(float self) {
    return FloatMath.cosh(self);
  }

  /** Computes the hyperbolic tangent of each element. Integer inputs give a float32 result. */
  @Op("tanh")
  @Pointwise
  public static double tanh(double self) {
    return DoubleMath.tanh(self);
  }

  @Pointwise
  public static float tanh(float self) {
    return FloatMath.tanh(self);
  }

  /** Computes the inverse hyperbolic sine of each element. Integer inputs give a float32 result. */
  @Op("asinh")
  @Pointwise
  public static double asinh(double self) {
    return DoubleMath.asinh(self);
  }

  @Pointwise
  public static float asinh(float self) {
    return FloatMath.asinh(self);
  }

  /**
   * Computes the inverse hyperbolic cosine of each element. An element below 1 gives NaN. Integer
   * inputs give a float32 result.
   */
  @Op("acosh")
  @Pointwise
  public static double acosh(double self) {
    return DoubleMath.acosh(self);
  }

  @Pointwise
  public static float acosh(float self) {
    return FloatMath.acosh(self);
  }

  /**
   * Computes the inverse hyperbolic tangent of each element. An element outside the range from -1
   * to 1 gives NaN. Integer inputs give a float32 result.
   */
  @Op("atanh")
  @Pointwise
  public static double atanh(double self) {
    return DoubleMath.atanh(self);
  }

  @Pointwise
  public static float atanh(float self) {
    return FloatMath.atanh(self);
  }

  /**
   * Converts each element from degrees to radians. Integer inputs give a float32 result.
   *
   * @param self the angles, in degrees
   */
  @Op("deg2rad")
  @Pointwise
  public static double toRadians(double self) {
    return self * (Math.PI / 180);
  }

  /**
   * Converts each element from radians to degrees. Integer inputs give a float32 result.
   *
   * @param self the angles, in radians
   */
  @Op("rad2deg")
  @Pointwise
  public static double toDegrees(double self) {
    return self * (180 / Math.PI);
  }

  /**
   * Computes the hypotenuse {@code sqrt(self^2 + other^2)} element by element, without overflow in
   * the squares. The inputs must promote to a floating-point dtype.
   *
   * @param self the lengths of the first leg
   * @param other the lengths of the second leg, which are broadcast with {@code self}
   */
  @Op("hypot")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hypot(double self, double other) {
    return DoubleMath.hypot(self, other);
  }

  @Pointwise
  public static float hypot(float self, float other) {
    return FloatMath.hypot(self, other);
  }

  /**
   * Computes the normalized sinc function of each element, {@code sin(pi * self) / (pi * self)},
   * which is 1 at zero. Integer inputs give a float32 result.
   */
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
