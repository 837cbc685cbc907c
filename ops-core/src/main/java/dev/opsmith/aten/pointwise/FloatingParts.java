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
import dev.opsmith.result.MantissaAndExponent;
import java.util.List;

/** The signs, fractions, exponents and neighbours of floating-point numbers. */
public final class FloatingParts {
  private FloatingParts() {}

  /**
   * Combines the magnitude of each element of {@code self} with the sign of the matching element of
   * {@code other}. Integer inputs give a float32 result.
   *
   * @param self the tensor that gives the magnitudes
   * @param other the tensor that gives the signs, which is broadcast with {@code self}
   */
  @Op("copysign")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double copysign(double self, double other) {
    return Math.copySign(self, other);
  }

  /**
   * Gives each element the sign of a number, and keeps its magnitude.
   *
   * @param self the tensor that gives the magnitudes
   * @param other the number that gives the sign
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("copysign")
  @Overload("Scalar")
  @Composite
  public static Tensor copysign(Tensor self, Scalar other) {
    return self.copysign(Tensor.number(other));
  }

  /**
   * Tests whether the sign bit of each element is set, as it is for negative numbers and for -0.0.
   * The result is bool.
   */
  @Op("signbit")
  @Pointwise(inPlace = Pointwise.OMIT)
  public static boolean signbit(double self) {
    return Math.copySign(1.0, self) < 0;
  }

  @Pointwise
  public static boolean signbit(long self) {
    return self < 0;
  }

  /**
   * Computes the sign of each element, for real or complex numbers. A real element gives -1, 0 or
   * 1, as in {@code sign}. A complex element is divided by its absolute value, and zero stays zero.
   *
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("sgn")
  @Composite
  public static Tensor sgn(Tensor self) {
    return self.dtype().isComplex() ? self.div(self.abs().maskedFill(self.eq(0), 1)) : self.sign();
  }

  /**
   * Computes the fractional part of each element, {@code self - trunc(self)}, which has the sign of
   * the element.
   *
   * @param self the input tensor, which must have a floating-point dtype
   */
  @Op("frac")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double frac(double self) {
    return self - DoubleMath.trunc(self);
  }

  /**
   * Rounds each element to a number of decimal places. A value halfway between two candidates goes
   * to the even one.
   *
   * @param self the input tensor, which must have a floating-point dtype
   * @param decimals the number of decimal places to keep; a negative number rounds to the left of
   *     the point, so -2 rounds to hundreds
   * @return a tensor with the shape and dtype of {@code self}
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

  /**
   * Multiplies each element by a power of two, as {@code self * 2^other}.
   *
   * @param self the values to scale
   * @param other the exponents of two, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}; integers give
   *     float32
   */
  @Op("ldexp")
  @Overload("Tensor")
  @Composite
  public static Tensor ldexp(Tensor self, Tensor other) {
    DType dtype = Precision.floatingType(Promotion.of(List.of(self, other)));
    Tensor scaled = self.to(dtype.computeType());
    Tensor exponent = other.to(dtype.realType().computeType());
    if (!other.dtype().isInteger()) {
      return scaled.mul(exponent.exp2()).to(dtype);
    }
    // The power alone may be out of range where the product is not, so it is applied in three
    // steps.
    int most = exponent.dtype() == DType.FLOAT64 ? -Double.MIN_EXPONENT : -Float.MIN_EXPONENT;
    for (int later = 2; later >= 0; later--) {
      Tensor step = exponent.sub(exponent.clamp(-later * most, later * most)).clamp(-most, most);
      scaled = scaled.mul(step.exp2());
    }
    return scaled.to(dtype);
  }

  /**
   * Splits each element into a mantissa and an exponent, so that it equals {@code mantissa *
   * 2^exponent}. The absolute value of the mantissa is at least 0.5 and less than 1. Zero, NaN and
   * the infinities are their own mantissa, with the exponent 0.
   *
   * @param self the input tensor, which must have a floating-point dtype
   * @return {@code mantissa} in the dtype of {@code self} and {@code exponent} in int32, both with
   *     the shape of {@code self}
   */
  @Op("frexp")
  @Overload("Tensor")
  @Composite
  public static MantissaAndExponent frexp(Tensor self) {
    Arguments.anyFloating(self);
    Tensor wide = Precision.widen(self);
    Tensor hasExponent = wide.isfinite().logicalAnd(wide.ne(0));
    Tensor size = Ops.where(hasExponent, wide.detach().abs(), 0.5);
    // The logarithm may round across a power of two.
    Tensor guess = size.log2().floor().add(1);
    Tensor scaled = scaledDown(size, guess);
    Tensor exponent = guess.add(scaled.ge(1)).add(scaled.lt(0.5), -1);
    return new MantissaAndExponent(
        scaledDown(wide, exponent).to(self.dtype()), exponent.to(DType.INT32));
  }

  /**
   * Returns, for each element of {@code self}, the next floating-point value in the direction of
   * {@code other}. At least one of the two must have a floating-point dtype.
   *
   * @param self the values to start from
   * @param other the values to step toward, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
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
