package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Promotion;
import java.util.List;

/** Sums, products and powers. Integers wrap around, as in Java. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Computes {@code self + alpha * other}. */
  @Op("add")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double add(
      double self, double other, @Uniform @KeywordOnly @Default("1") Scalar alpha) {
    return self + Alpha.numeric(alpha).doubleValue() * other;
  }

  @Pointwise
  public static float add(float self, float other, Scalar alpha) {
    return self + Alpha.numeric(alpha).floatValue() * other;
  }

  @Pointwise
  public static long add(long self, long other, Scalar alpha) {
    return self + Alpha.whole(Alpha.numeric(alpha)) * other;
  }

  @Pointwise
  public static boolean add(boolean self, boolean other, Scalar alpha) {
    return (Alpha.whole(alpha) != 0 && other) || self;
  }

  @Pointwise
  public static ComplexNumber add(ComplexNumber self, ComplexNumber other, Scalar alpha) {
    return self.plus(other.times(Alpha.numeric(alpha).doubleValue()));
  }

  /** Adds {@code alpha} times a number. */
  @Op("add")
  @Overload("Scalar")
  @Composite
  public static Tensor add(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.add(Tensor.number(other), alpha);
  }

  /** Computes {@code self - alpha * other}. */
  @Op("sub")
  @Overload("Tensor")
  @Composite
  public static Tensor sub(Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return self.add(other, subtracting(self, other, alpha));
  }

  /** Writes {@code self - alpha * other} to {@code out}. */
  @Op("sub")
  @Overload("out")
  @Composite
  public static Tensor subOut(
      Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha, Tensor out) {
    return self.addOut(other, subtracting(self, other, alpha), out);
  }

  /** Subtracts {@code alpha * other} in place. */
  @Op("sub_")
  @Overload("Tensor")
  @Composite
  public static Tensor subInPlace(
      Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return self.add_(other, subtracting(self, other, alpha));
  }

  /** Subtracts {@code alpha} times a number. */
  @Op("sub")
  @Overload("Scalar")
  @Composite
  public static Tensor sub(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.sub(Tensor.number(other), alpha);
  }

  /** Multiplies. */
  @Op("mul")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double mul(double self, double other) {
    return self * other;
  }

  @Pointwise
  public static long mul(long self, long other) {
    return self * other;
  }

  @Pointwise
  public static ComplexNumber mul(ComplexNumber self, ComplexNumber other) {
    return self.times(other);
  }

  /** Multiplies by a number. */
  @Op("mul")
  @Overload("Scalar")
  @Composite
  public static Tensor mul(Tensor self, Scalar other) {
    return self.mul(Tensor.number(other));
  }

  /** Negates. */
  @Op("neg")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double neg(double self) {
    return -self;
  }

  @Pointwise
  public static long neg(long self) {
    return -self;
  }

  @Pointwise
  public static ComplexNumber neg(ComplexNumber self) {
    return self.times(-1);
  }

  /** Raises to a power. An integer to a negative power is rounded toward zero. */
  @Op("pow")
  @Overload("Tensor_Tensor")
  @Pointwise(inPlace = "Tensor")
  public static double pow(double self, double exponent) {

    return isOne(self, exponent) ? 1 : DoubleMath.pow(self, exponent);
  }

  @Pointwise
  public static float pow(float self, float exponent) {
    return isOne(self, exponent) ? 1 : FloatMath.pow(self, exponent);
  }

  @Pointwise
  public static long pow(long self, long exponent) {
    long power = 1;
    long square = self;
    for (long bits = exponent; bits != 0; bits >>>= 1) {
      power *= (bits & 1) == 0 ? 1 : square;
      square *= square;
    }
    return exponent >= 0 || self == 1 || self == -1 ? power : 0;
  }

  @Pointwise
  public static ComplexNumber pow(ComplexNumber self, ComplexNumber exponent) {
    if (exponent.abs() == 0 || (self.abs() == 0 && exponent.real() > 0)) {
      return new ComplexNumber(exponent.abs() == 0 ? 1 : 0, 0);
    }
    ComplexNumber log = exponent.times(new ComplexNumber(Math.log(self.abs()), self.angle()));
    return new ComplexNumber(Math.cos(log.imag()), Math.sin(log.imag()))
        .times(Math.exp(log.real()));
  }

  /** Raises to one power, which for integers is not a negative integer. */
  @Op("pow")
  @Overload("Tensor_Scalar")
  @Composite
  public static Tensor pow(Tensor self, Scalar exponent) {
    boolean isFloating = self.dtype().realType().isFloatingPoint();
    double power = exponent.doubleValue();
    check(
        isFloating || exponent.dtype().isFloatingPoint() || power >= 0,
        "%s to the power %s is no integer; pass a floating-point exponent",
        self,
        exponent);
    if (Math.abs(power) == 0.5 && !self.dtype().isComplex()) {
      return power > 0 ? self.sqrt() : self.rsqrt();
    }
    if (isFloating && (power == 2 || (power == 3 && !Precision.isHalf(self)))) {
      return power == 2 ? self.mul(self) : self.mul(self).mul(self);
    }
    return self.pow(Tensor.number(exponent));
  }

  /** Raises a number to each power. */
  @Op("pow")
  @Overload("Scalar")
  @Composite
  public static Tensor pow(Scalar self, Tensor exponent) {
    return Tensor.number(self).pow(exponent);
  }

  /** Raises each element to a power, in place. */
  @Op("pow_")
  @Overload("Scalar")
  @Composite
  public static Tensor powInPlace(Tensor self, Scalar exponent) {
    // The gradient needs the elements as they were.
    Tensor result = (self.requiresGrad() ? self.clone() : self).pow(exponent);
    check(
        result.dtype() == self.dtype(),
        "the result is %s, and does not fit into %s",
        result.dtype(),
        self);
    return self.copy_(result);
  }

  /** Computes {@code other - alpha * self}. */
  @Op("rsub")
  @Overload("Tensor")
  @Composite
  public static Tensor rsub(Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return other.sub(self, alpha);
  }

  /** Subtracts {@code alpha * self} from a number. */
  @Op("rsub")
  @Overload("Scalar")
  @Composite
  public static Tensor rsub(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return Tensor.number(other).sub(self, alpha);
  }

  /** Another name for {@code mul}. */
  @Op("multiply")
  @Overload("Tensor")
  @Composite
  public static Tensor multiply(Tensor self, Tensor other) {
    return self.mul(other);
  }

  /** Computes {@code self + value * tensor1 * tensor2}. */
  @Op(value = "addcmul", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor addProduct(
      Tensor self, Tensor tensor1, Tensor tensor2, @KeywordOnly @Default("1") Scalar value) {
    DType dtype = Promotion.of(List.of(self, tensor1, tensor2));
    Tensor product = Precision.widen(tensor1.to(dtype)).mul(Precision.widen(tensor2.to(dtype)));
    Scalar factor = dtype.realType().isFloatingPoint() ? value : Scalar.of(value.longValue());
    return Precision.round(Precision.widen(self.to(dtype)).add(product, factor), dtype);
  }

  /** Multiplies each element by itself. */
  @Op("square")
  @Composite
  public static Tensor square(Tensor self) {
    return self.pow(2);
  }

  /** Adds {@code alpha} times a number, in place. */
  @Op("add_")
  @Overload("Scalar")
  @Composite
  public static Tensor addInPlace(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.add_(Tensor.number(other), alpha);
  }

  /** Subtracts {@code alpha} times a number, in place. */
  @Op("sub_")
  @Overload("Scalar")
  @Composite
  public static Tensor subInPlace(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.sub_(Tensor.number(other), alpha);
  }

  /** Multiplies by a number, in place. */
  @Op("mul_")
  @Overload("Scalar")
  @Composite
  public static Tensor mulInPlace(Tensor self, Scalar other) {
    return self.mul_(Tensor.number(other));
  }

  /** Goes this share of the way from {@code self} to {@code end}. */
  @Op(value = "lerp", variants = Op.Variant.IN_PLACE)
  @Overload("Scalar")
  @Composite
  public static Tensor lerp(Tensor self, Tensor end, Scalar weight) {
    Arguments.anyFloating(self);
    Arguments.sameDtype(self, end);
    if (Precision.isHalf(self)) {
      return Precision.widen(self).lerp(Precision.widen(end), weight).to(self.dtype());
    }
    return weight.doubleValue() < 0.5
        ? self.add(end.sub(self), weight)
        : end.sub(end.sub(self), 1 - weight.doubleValue());
  }

  /** Returns the tensor itself. */
  @Op("positive")
  @Composite
  public static Tensor positive(@Aliased Tensor self) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self;
  }

  /** Does {@code pow} in float64, or in complex128. */
  @Op("float_power")
  @Overload("Tensor_Tensor")
  @Composite
  public static Tensor floatPower(Tensor self, Tensor exponent) {
    DType dtype = DType.FLOAT64.promote(self.dtype()).promote(exponent.dtype());
    return self.to(dtype).pow(exponent.to(dtype));
  }

  /** Goes from {@code self} to {@code end} by a share that a tensor gives. */
  @Op(value = "lerp", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  public static Tensor lerp(Tensor self, Tensor end, Tensor weight) {
    Arguments.anyFloating(self);
    Arguments.sameDtype(self, end);
    Arguments.sameDtype(self, weight.dim() == 0 ? null : weight);
    Tensor share = weight.to(self.dtype().computeType());
    Tensor distance = Precision.widen(end).sub(Precision.widen(self));
    // Starting from the nearer end makes both ends exact.
    return Ops.where(
            share.abs().lt(0.5), distance.mul(share).add(self), distance.mul(share.sub(1)).add(end))
        .to(self.dtype());
  }

  /** IEEE 754 says that these powers are 1, and Java says NaN. */
  private static boolean isOne(double base, double exponent) {
    return Math.abs(base) == 1
        && (Double.isInfinite(exponent) || (base > 0 && Double.isNaN(exponent)));
  }

  private static Scalar subtracting(Tensor self, Tensor other, Scalar alpha) {
    if (self.dtype() == DType.BOOL || other.dtype() == DType.BOOL) {
      throw Arguments.refuse(
          "bool cannot be subtracted, or subtracted from; use logical_xor or logical_not");
    }
    return Alpha.numeric(alpha).dtype().isFloatingPoint()
        ? Scalar.of(-alpha.doubleValue())
        : Scalar.of(-alpha.longValue());
  }
}
