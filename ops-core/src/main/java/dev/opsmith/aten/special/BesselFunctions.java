package dev.opsmith.aten.special;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.DoubleMath;

/** Bessel functions of order 0 and 1, and the Airy function. */
public final class BesselFunctions {
  private BesselFunctions() {}

  /**
   * Computes the Bessel function of the first kind of order 0, J0, for each element. Integer inputs
   * give a float32 result.
   */
  @Op("special_bessel_j0")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double besselJ0(double self) {
    return Bessel.j(0, self);
  }

  /**
   * Computes the Bessel function of the first kind of order 1, J1, for each element. Integer inputs
   * give a float32 result.
   */
  @Op("special_bessel_j1")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double besselJ1(double self) {
    return Bessel.j(1, self);
  }

  /**
   * Computes the Bessel function of the second kind of order 0, Y0, for each element. A negative
   * element gives NaN. Integer inputs give a float32 result.
   */
  @Op("special_bessel_y0")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double besselY0(double self) {
    return Bessel.y(0, self);
  }

  /**
   * Computes the Bessel function of the second kind of order 1, Y1, for each element. A negative
   * element gives NaN. Integer inputs give a float32 result.
   */
  @Op("special_bessel_y1")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double besselY1(double self) {
    return Bessel.y(1, self);
  }

  /**
   * Computes the modified Bessel function of the first kind of order 0, I0, for each element.
   * Integer inputs give a float32 result.
   */
  @Op("i0")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double i0(double self) {
    return Bessel.i(0, self);
  }

  /**
   * Computes the modified Bessel function of the first kind of order 1, I1, for each element.
   * Integer inputs give a float32 result.
   */
  @Op("special_i1")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double i1(double self) {
    return Bessel.i(1, self);
  }

  /**
   * Computes the exponentially scaled modified Bessel function of the first kind of order 0, {@code
   * exp(-abs(self)) * I0(self)}, for each element. Integer inputs give a float32 result.
   */
  @Op("special_i0e")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double i0e(double self) {
    return Bessel.scaledI(0, self);
  }

  /**
   * Computes the exponentially scaled modified Bessel function of the first kind of order 1, {@code
   * exp(-abs(self)) * I1(self)}, for each element. Integer inputs give a float32 result.
   */
  @Op("special_i1e")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double i1e(double self) {
    return Bessel.scaledI(1, self);
  }

  /**
   * Computes the modified Bessel function of the first kind of order 0, I0, for each element. It is
   * the same as {@code i0}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_i0")
  @Composite
  public static Tensor specialI0(Tensor self) {
    return self.i0();
  }

  /**
   * Computes the modified Bessel function of the first kind of order 0, I0, for each element. It is
   * the same as {@code i0}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_modified_bessel_i0")
  @Composite
  public static Tensor specialModifiedBesselI0(Tensor self) {
    return self.i0();
  }

  /**
   * Computes the modified Bessel function of the first kind of order 1, I1, for each element. It is
   * the same as {@code special_i1}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_modified_bessel_i1")
  @Composite
  public static Tensor specialModifiedBesselI1(Tensor self) {
    return Ops.specialI1(self);
  }

  /**
   * Computes the modified Bessel function of the second kind of order 0, K0, for each element. A
   * negative element gives NaN. Integer inputs give a float32 result.
   */
  @Op("special_modified_bessel_k0")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double modifiedBesselK0(double self) {
    return Bessel.scaledK(0, self) * Math.exp(-self);
  }

  /**
   * Computes the modified Bessel function of the second kind of order 1, K1, for each element. A
   * negative element gives NaN. Integer inputs give a float32 result.
   */
  @Op("special_modified_bessel_k1")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double modifiedBesselK1(double self) {
    return Bessel.scaledK(1, self) * Math.exp(-self);
  }

  /**
   * Computes the exponentially scaled modified Bessel function of the second kind of order 0,
   * {@code exp(x) * K0(x)}, for each element. A negative element gives NaN. Integer inputs give a
   * float32 result.
   */
  @Op("special_scaled_modified_bessel_k0")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double scaledModifiedBesselK0(double x) {
    return Bessel.scaledK(0, x);
  }

  /**
   * Computes the exponentially scaled modified Bessel function of the second kind of order 1,
   * {@code exp(x) * K1(x)}, for each element. A negative element gives NaN. Integer inputs give a
   * float32 result.
   */
  @Op("special_scaled_modified_bessel_k1")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double scaledModifiedBesselK1(double x) {
    return Bessel.scaledK(1, x);
  }

  /**
   * Computes the spherical Bessel function of the first kind of order 0, {@code sin(x) / x}, for
   * each element. The result is 1 at zero. Integer inputs give a float32 result.
   */
  @Op("special_spherical_bessel_j0")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static double sphericalBesselJ0(double x) {
    return x == 0 ? 1 - x * x / 6 : Double.isInfinite(x) ? 0 : DoubleMath.sin(x) / x;
  }

  /**
   * Computes the Airy function of the first kind, Ai, for each element. Integer inputs give a
   * float32 result.
   */
  @Op("special_airy_ai")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double airyAi(double x) {
    return Bessel.airy(x);
  }
}
