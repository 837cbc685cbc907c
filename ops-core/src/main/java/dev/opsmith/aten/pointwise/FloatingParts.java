package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.result.BinaryParts;
import java.util.List;

/** The signs, fractions, exponents and neighbours of floating-point numbers. */
public final class FloatingParts {
  private FloatingParts() {}

  /** Gives each element the sign of another's. */
  @Op("copysign")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double copysign(double self, double other) {
    return Math.copySign(self, other);
  }

  /** Gives each element the sign of a number. */
  @Op("copysign")
  @Overload("Scalar")
  @Composite
  public static Tensor copysign(Tensor self, Scalar other) {
    return self.copysign(Tensor.number(other));
  }

  /** Returns whether the sign is negative, as it is for -0.0. */
  @Op("signbit")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean signbit(double self) {
    return Math.copySign(1.0, self) < 0;
  }

  @Pointwise
  public static boolean signbit(long self) {
    return self < 0;
  }

  /** Returns the sign, which for a complex number is the one of length 1 in its direction. */
  @Op("sgn")
  @Composite
  public static Tensor sgn(Tensor self) {
    return self.dtype().isComplex() ? self.div(self.abs().maskedFill(self.eq(0), 1)) : self.sign();
  }

  /** Returns what is left after rounding toward zero. */
  @Op("frac")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double frac(double self) {
    return self - DoubleMath.trunc(self);
  }

  /**
   * Rounds to a number of decimal places, which may be negative. A half goes to the even neighbour.
   */
  @Op("round")
  @Overload("decimals")
  @Composite
  public static Tensor round(Tensor self, @KeywordOnly long decimals) {
    Arguments.anyFloating(self);
    double scale = Math.pow(10, Math.abs((double) decimals));
    Tensor wide = Precision.widen(self);
    return Precision.round(
        decimals < 0 ? wide.div(scale).round().mul(scale) : wide.mul(scale).round().div(scale),
        self.dtype());
  }

  /** Multiplies by a power of two. */
  @Op("ldexp")
  @Overload("Tensor")
  @Composite
  public static Tensor ldexp(Tensor self, Tensor other) {
    DType dtype = Precision.floatingType(Promotion.of(List.of(self, other)));
    return self.to(dtype.computeType())
        .mul(other.to(dtype.realType().computeType()).exp2())
        .to(dtype);
  }

  /**
   * Splits each element into a mantissa, whose size is from 0.5 up to 1, and an int32 power of two.
   */
  @Op("frexp")
  @Overload("Tensor")
  @Composite
  public static BinaryParts frexp(Tensor self) {
    Arguments.anyFloating(self);
    Tensor wide = Precision.widen(self);
    Tensor hasExponent = wide.isfinite().logicalAnd(wide.ne(0));
    Tensor size = Ops.where(hasExponent, wide.detach().abs(), 0.5);
    // The logarithm may round across a power of two.
    Tensor guess = size.log2().floor().add(1);
    Tensor scaled = scaledDown(size, guess);
    Tensor exponent = guess.add(scaled.ge(1)).add(scaled.lt(0.5), -1);
    return new BinaryParts(scaledDown(wide, exponent).to(self.dtype()), exponent.to(DType.INT32));
  }

  /** Returns the next value of the dtype in the direction of another. */
  @Op("nextafter")
  public static Tensor nextafter(Tensor self, Tensor other) {
    Tensor result = nextShape(self, other);
    Elements.copy(Arguments.stretch(self, result.shape()), result);
    Tensor targets = result.emptyLike().copy_(other);
    Storage values = result.storage();
    for (int i = 0; i < values.size(); i++) {
      step(values, i, targets.storage().getDouble(i));
    }
    return result;
  }

  @Kernel(value = "aten::nextafter", backend = Meta.class)
  static Tensor nextShape(Tensor self, Tensor other) {
    DType dtype = Promotion.of(List.of(self, other));
    check(dtype.isFloatingPoint(), "%s or %s must have a real floating-point dtype", self, other);
    return Outputs.allocateOn(
        self.device(), dtype, Arguments.broadcast(self.shape(), other.shape()));
  }

  @Derivative(of = "aten::nextafter", wrt = "self")
  static Tensor nextafterSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::nextafter", wrt = "other")
  static Tensor nextafterOther(Tensor grad) {
    return grad.zerosLike();
  }

  private static void step(Storage values, int at, double target) {
    double value = values.getDouble(at);
    if (values.dtype() == DType.FLOAT64) {
      values.doubles()[at] = Math.nextAfter(value, target);
    } else if (values.dtype() == DType.FLOAT32) {
      values.floats()[at] = Math.nextAfter((float) value, target);
    } else if (value == target || Double.isNaN(value) || Double.isNaN(target)) {
      values.setDouble(at, Double.isNaN(value) ? value : target);
    } else {
      // Neighbouring halves have neighbouring bits, on each side of zero.
      values.setDouble(at, value == 0 ? Math.copySign(0.0, target) : value);
      values.shortElements()[at] +=
          (short) (value == 0 || (value < target) == (value > 0) ? 1 : -1);
    }
  }

  /** Takes two steps, since one power of two may be out of range. */
  private static Tensor scaledDown(Tensor values, Tensor exponent) {
    Tensor half = exponent.mul(0.5).floor();
    return values.mul(half.neg().exp2()).mul(half.sub(exponent).exp2());
  }
}
