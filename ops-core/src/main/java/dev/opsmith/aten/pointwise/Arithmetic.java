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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Promotion;
import java.util.List;

/** Sums, products and powers. Integers wrap around, as in Java. */
@ParamDoc(
    name = "alpha",
    text =
        "the factor by which {@code other} is multiplied; it must be an integer if the"
            + " result has an integer dtype")
@ParamDoc(
    name = "end",
    text = "the end points, which have the dtype of {@code self} and are broadcast with it")
public final class Arithmetic {
  private Arithmetic() {}

  /**
   * Adds two tensors element by element, as {@code self + alpha * other}. Integers wrap around on
   * overflow, as in Java.
   *
   * @param other the tensor to add, which is broadcast with {@code self}
   */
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

  /**
   * Adds a number to each element, as {@code self + alpha * other}.
   *
   * @param other the number to add
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("add")
  @Overload("Scalar")
  @Composite
  public static Tensor add(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.add(Tensor.number(other), alpha);
  }

  /**
   * Subtracts one tensor from another element by element, as {@code self - alpha * other}. Neither
   * operand may be bool. Integers wrap around on overflow, as in Java.
   *
   * @param other the tensor to subtract, which is broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("sub")
  @Overload("Tensor")
  @Composite
  public static Tensor sub(Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return self.add(other, subtracting(self, other, alpha));
  }

  /**
   * Subtracts one tensor from another element by element, and writes {@code self - alpha * other}
   * to {@code out}. Neither operand may be bool.
   *
   * @param other the tensor to subtract, which is broadcast with {@code self}
   * @return {@code out}, which has the broadcast shape of {@code self} and {@code other}
   */
  @Op("sub")
  @Overload("out")
  @Composite
  public static Tensor subOut(
      Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha, Tensor out) {
    return self.addOut(other, subtracting(self, other, alpha), out);
  }

  /**
   * Subtracts {@code alpha * other} from a tensor in place, element by element. Neither operand may
   * be bool.
   *
   * @param self the tensor to modify
   * @param other the tensor to subtract, which must broadcast to the shape of {@code self}
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("sub_")
  @Overload("Tensor")
  @Composite
  public static Tensor subInPlace(
      Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return self.add_(other, subtracting(self, other, alpha));
  }

  /**
   * Subtracts a number from each element, as {@code self - alpha * other}. Neither operand may be
   * bool.
   *
   * @param other the number to subtract
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("sub")
  @Overload("Scalar")
  @Composite
  public static Tensor sub(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.sub(Tensor.number(other), alpha);
  }

  /** Multiplies two tensors element by element. Integers wrap around on overflow, as in Java. */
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

  /**
   * Multiplies each element by a number.
   *
   * @param other the number to multiply by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("mul")
  @Overload("Scalar")
  @Composite
  public static Tensor mul(Tensor self, Scalar other) {
    return self.mul(Tensor.number(other));
  }

  /** Negates each element. The input must not be bool. */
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

  /**
   * Raises each element to the power that the matching element of {@code exponent} gives. If both
   * are integers, a negative power is rounded toward zero.
   *
   * @param self the bases
   * @param exponent the exponents, which are broadcast with {@code self}
   */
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

  /**
   * Raises each element to the same power.
   *
   * @param self the bases
   * @param exponent the exponent; it must not be a negative integer if {@code self} has an integer
   *     dtype
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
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

  /**
   * Raises one number to the power of each element of a tensor.
   *
   * @param self the base
   * @param exponent the exponents
   * @return a tensor with the shape of {@code exponent}, in the dtype that the operands promote to
   */
  @Op("pow")
  @Overload("Scalar")
  @Composite
  public static Tensor pow(Scalar self, Tensor exponent) {
    return Tensor.number(self).pow(exponent);
  }

  /**
   * Raises each element to the same power, in place. The result must have the dtype of {@code
   * self}, so an integer tensor cannot take a floating-point exponent.
   *
   * @param self the bases, which are overwritten
   * @param exponent the exponent; it must not be a negative integer if {@code self} has an integer
   *     dtype
   * @return {@code self}, with its shape and dtype unchanged
   */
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

  /**
   * Subtracts with the operands reversed, as {@code other - alpha * self}. Neither operand may be
   * bool.
   *
   * @param self the tensor to subtract
   * @param other the tensor to subtract from, which is broadcast with {@code self}
   * @param alpha the factor by which {@code self} is multiplied; it must be an integer if the
   *     result has an integer dtype
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("rsub")
  @Overload("Tensor")
  @Composite
  public static Tensor rsub(Tensor self, Tensor other, @KeywordOnly @Default("1") Scalar alpha) {
    return other.sub(self, alpha);
  }

  /**
   * Subtracts each element from a number, as {@code other - alpha * self}. Neither operand may be
   * bool.
   *
   * @param self the tensor to subtract
   * @param other the number to subtract from
   * @param alpha the factor by which {@code self} is multiplied; it must be an integer if the
   *     result has an integer dtype
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("rsub")
  @Overload("Scalar")
  @Composite
  public static Tensor rsub(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return Tensor.number(other).sub(self, alpha);
  }

  /**
   * Multiplies two tensors element by element. It is the same as {@code mul}.
   *
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("multiply")
  @Overload("Tensor")
  @Composite
  public static Tensor multiply(Tensor self, Tensor other) {
    return self.mul(other);
  }

  /**
   * Adds a scaled product of two tensors to a third, element by element, as {@code self + value *
   * tensor1 * tensor2}.
   *
   * @param self the tensor to add the product to
   * @param tensor1 the first factor of the product
   * @param tensor2 the second factor of the product
   * @param value the number by which the product is multiplied; its fraction is dropped if the
   *     result has an integer dtype
   * @return a tensor with the broadcast shape of the three tensors, in the dtype that they promote
   *     to
   */
  @Op(value = "addcmul", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor addProduct(
      Tensor self, Tensor tensor1, Tensor tensor2, @KeywordOnly @Default("1") Scalar value) {
    DType dtype = Promotion.of(List.of(self, tensor1, tensor2));
    Tensor product = Precision.widen(tensor1.to(dtype)).mul(Precision.widen(tensor2.to(dtype)));
    Scalar factor = dtype.realType().isFloatingPoint() ? value : Scalar.of(value.longValue());
    return Precision.round(Precision.widen(self.to(dtype)).add(product, factor), dtype);
  }

  /**
   * Multiplies each element by itself.
   *
   * @return a tensor with the shape of {@code self}, and with its dtype except that bool gives
   *     int64
   */
  @Op("square")
  @Composite
  public static Tensor square(Tensor self) {
    return self.pow(2);
  }

  /**
   * Adds the number {@code alpha * other} to each element, in place.
   *
   * @param self the tensor to modify
   * @param other the number to add
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("add_")
  @Overload("Scalar")
  @Composite
  public static Tensor addInPlace(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.add_(Tensor.number(other), alpha);
  }

  /**
   * Subtracts the number {@code alpha * other} from each element, in place.
   *
   * @param self the tensor to modify
   * @param other the number to subtract
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("sub_")
  @Overload("Scalar")
  @Composite
  public static Tensor subInPlace(Tensor self, Scalar other, @Default("1") Scalar alpha) {
    return self.sub_(Tensor.number(other), alpha);
  }

  /**
   * Multiplies each element by a number, in place.
   *
   * @param self the tensor to modify
   * @param other the number to multiply by
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("mul_")
  @Overload("Scalar")
  @Composite
  public static Tensor mulInPlace(Tensor self, Scalar other) {
    return self.mul_(Tensor.number(other));
  }

  /**
   * Interpolates linearly between two tensors, as {@code self + weight * (end - self)}.
   *
   * @param self the starting points, which must have a floating-point dtype
   * @param weight how far to go: 0 gives {@code self}, 1 gives {@code end}, and a value outside
   *     that range extrapolates
   * @return a tensor with the broadcast shape of {@code self} and {@code end}
   */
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

  /**
   * Returns the tensor itself, as the unary plus operator does. The input must not be bool.
   *
   * @return {@code self}, not a copy
   */
  @Op("positive")
  @Composite
  public static Tensor positive(@Aliased Tensor self) {
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self;
  }

  /**
   * Raises each element to the power that the matching element of {@code exponent} gives, in double
   * precision.
   *
   * @param self the bases
   * @param exponent the exponents, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code exponent}, in float64, or
   *     in complex128 if either is complex
   */
  @Op("float_power")
  @Overload("Tensor_Tensor")
  @Composite
  public static Tensor floatPower(Tensor self, Tensor exponent) {
    DType dtype = DType.FLOAT64.promote(self.dtype()).promote(exponent.dtype());
    return self.to(dtype).pow(exponent.to(dtype));
  }

  /**
   * Interpolates linearly between two tensors with a weight for each element, as {@code self +
   * weight * (end - self)}.
   *
   * @param self the starting points, which must have a floating-point dtype
   * @param weight how far to go for each element, where 0 gives {@code self} and 1 gives {@code
   *     end}; it must have the dtype of {@code self} unless it has no dimensions
   * @return a tensor with the broadcast shape of the three tensors
   */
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
