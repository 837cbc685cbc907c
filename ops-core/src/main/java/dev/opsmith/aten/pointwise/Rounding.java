package dev.opsmith.aten.pointwise;

import dev.opsmith.ComplexNumber;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.DoubleMath;

/** Whole numbers and signs. Integers keep their dtype. */
@ParamDoc(name = "self", text = "the input tensor, which must not be bool")
public final class Rounding {
  private Rounding() {}

  /** Rounds each element up to a whole number. Integers keep their value and dtype. */
  @Op("ceil")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double ceil(double self) {
    return Math.ceil(self);
  }

  @Pointwise
  public static long ceil(long self) {
    return self;
  }

  /** Rounds each element down to a whole number. Integers keep their value and dtype. */
  @Op("floor")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double floor(double self) {
    return Math.floor(self);
  }

  @Pointwise
  public static long floor(long self) {
    return self;
  }

  /**
   * Rounds each element to the nearest whole number. A value halfway between two goes to the even
   * one, so 2.5 gives 2. Integers keep their value and dtype.
   */
  @Op("round")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double round(double self) {
    return Math.rint(self);
  }

  @Pointwise
  public static long round(long self) {
    return self;
  }

  /**
   * Rounds each element toward zero, which drops its fraction. Integers keep their value and dtype.
   */
  @Op("trunc")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double trunc(double self) {
    return DoubleMath.trunc(self);
  }

  @Pointwise
  public static long trunc(long self) {
    return self;
  }

  /**
   * Computes the absolute value of each element. A complex input gives a real result of the same
   * precision.
   */
  @Op("abs")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double abs(double self) {
    return Math.abs(self);
  }

  @Pointwise
  public static long abs(long self) {
    return Math.abs(self);
  }

  @Pointwise
  public static double abs(ComplexNumber self) {
    return self.abs();
  }

  /**
   * Computes the sign of each element: -1 if it is negative, 1 if it is positive, and otherwise 0.
   * NaN gives 0.
   *
   * @param self the input tensor
   */
  @Op("sign")
  @Pointwise
  public static double sign(double self) {
    return self > 0 ? 1 : self < 0 ? -1 : 0;
  }

  @Pointwise
  public static long sign(long self) {
    return Long.signum(self);
  }
}
