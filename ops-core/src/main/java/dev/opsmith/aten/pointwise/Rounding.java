package dev.opsmith.aten.pointwise;

import dev.opsmith.ComplexNumber;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.DoubleMath;

/** Whole numbers and signs. Integers keep their dtype. */
public final class Rounding {
  private Rounding() {}

  /** Rounds up. */
  @Op("ceil")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double ceil(double self) {
    return Math.ceil(self);
  }

  @Pointwise
  public static long ceil(long self) {
    return self;
  }

  /** Rounds down. */
  @Op("floor")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double floor(double self) {
    return Math.floor(self);
  }

  @Pointwise
  public static long floor(long self) {
    return self;
  }

  /** Rounds to the nearest whole number, and a half to the even one. */
  @Op("round")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double round(double self) {
    return Math.rint(self);
  }

  @Pointwise
  public static long round(long self) {
    return self;
  }

  /** Rounds toward zero. */
  @Op("trunc")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double trunc(double self) {
    return DoubleMath.trunc(self);
  }

  @Pointwise
  public static long trunc(long self) {
    return self;
  }

  /** Takes the absolute value. */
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

  /** Returns -1, 0 or 1. NaN gives 0. */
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
