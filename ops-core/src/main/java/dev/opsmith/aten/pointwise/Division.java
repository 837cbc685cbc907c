package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.ComplexNumber;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Quotients and remainders. Rounding an integer quotient by zero is refused. */
@ParamDoc(name = "self", text = "the dividends")
@ParamDoc(name = "other", text = "the divisors, which are broadcast with {@code self}")
@ParamDoc(
    name = "roundingMode",
    text =
        "{@code \"floor\"} to round down, {@code \"trunc\"} to round toward zero, or null for"
            + " no rounding")
public final class Division {
  private Division() {}

  /**
   * Divides one tensor by another, element by element and without rounding. Integer inputs give a
   * float32 result.
   */
  @Op("div")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double div(double self, double other) {
    return self / other;
  }

  @Pointwise
  public static ComplexNumber div(ComplexNumber self, ComplexNumber other) {
    return self.div(other);
  }

  /**
   * Divides each element by a number, without rounding.
   *
   * @param other the number to divide by
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("div")
  @Overload("Scalar")
  @Composite
  public static Tensor div(Tensor self, Scalar other) {
    return self.div(Tensor.number(other));
  }

  /**
   * Divides one tensor by another element by element, and optionally rounds each quotient to a
   * whole number. With rounding, integers give integers, and dividing an integer by zero throws an
   * exception. Without it, integers give float32.
   *
   * @return a tensor with the broadcast shape of {@code self} and {@code other}
   */
  @Op("div")
  @Overload("Tensor_mode")
  @Composite
  public static Tensor div(Tensor self, Tensor other, @KeywordOnly @Nullable String roundingMode) {
    return rounded(self, other, roundingMode);
  }

  /**
   * Divides each element by a number, and optionally rounds the quotient to a whole number. With
   * rounding, integers give integers, and dividing an integer by zero throws an exception. Without
   * it, integers give float32.
   *
   * @param other the number to divide by
   * @return a tensor with the shape of {@code self}
   */
  @Op("div")
  @Overload("Scalar_mode")
  @Composite
  public static Tensor div(Tensor self, Scalar other, @KeywordOnly @Nullable String roundingMode) {
    return rounded(self, Tensor.number(other), roundingMode);
  }

  /**
   * Divides one tensor by another element by element, and rounds each exact quotient down to a
   * whole number. Integers give integers. Dividing an integer by zero throws an exception.
   */
  @Op("floor_divide")
  @Pointwise(inPlace = "Tensor", refuses = Pointwise.Kind.BOOL)
  public static double floorDivide(double self, double other) {
    double rest = self % other;
    double towardZero = Math.copySign(Math.rint((self - rest) / other), self / other);
    return other == 0
        ? Math.floor(self / other)
        : signsDiffer(rest, other) ? towardZero - 1 : towardZero;
  }

  @Pointwise
  public static long floorDivide(long self, long other) throws ArithmeticException {
    return Math.floorDiv(self, divisor(other));
  }

  /**
   * Computes the remainder of each division, with the sign of the divisor, as {@code Math.floorMod}
   * does. Dividing an integer by zero throws an exception.
   */
  @Op("remainder")
  @Overload("Tensor")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double remainder(double self, double other) {
    double rest = self % other;
    return signsDiffer(rest, other) ? rest + other : rest;
  }

  @Pointwise
  public static long remainder(long self, long other) throws ArithmeticException {
    return Math.floorMod(self, divisor(other));
  }

  /**
   * Computes the remainder of dividing each element by a number, with the sign of that number, as
   * {@code Math.floorMod} does. Dividing an integer by zero throws an exception.
   *
   * @param other the number to divide by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("remainder")
  @Overload("Scalar")
  @Composite
  public static Tensor remainder(Tensor self, Scalar other) {
    return self.remainder(Tensor.number(other));
  }

  /**
   * Computes the remainder of each division, with the sign of the dividend, as Java's {@code %}
   * does. Dividing an integer by zero throws an exception.
   */
  @Op("fmod")
  @Overload("Tensor")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double fmod(double self, double other) {
    return self % other;
  }

  @Pointwise
  public static long fmod(long self, long other) throws ArithmeticException {
    return self % divisor(other);
  }

  /**
   * Computes the remainder of dividing each element by a number, with the sign of the element, as
   * Java's {@code %} does. Dividing an integer by zero throws an exception.
   *
   * @param other the number to divide by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("fmod")
  @Overload("Scalar")
  @Composite
  public static Tensor fmod(Tensor self, Scalar other) {
    return self.fmod(Tensor.number(other));
  }

  /**
   * Computes the reciprocal of each element, {@code 1 / self}. Integer inputs give a float32
   * result.
   *
   * @param self the input tensor
   */
  @Op("reciprocal")
  @Pointwise
  public static double reciprocal(double self) {
    return 1 / self;
  }

  @Pointwise
  public static ComplexNumber reciprocal(ComplexNumber self) {
    return new ComplexNumber(1, 0).div(self);
  }

  /**
   * Divides each element by a number, in place and without rounding.
   *
   * @param self the tensor to modify, which must have a floating-point or complex dtype
   * @param other the number to divide by
   * @return {@code self}, with its shape and dtype unchanged
   */
  @Op("div_")
  @Overload("Scalar")
  @Composite
  public static Tensor divInPlace(Tensor self, Scalar other) {
    return self.div_(Tensor.number(other));
  }

  /**
   * Divides one tensor by another, element by element and without rounding. It is the same as
   * {@code div}.
   *
   * @return a tensor with the broadcast shape of {@code self} and {@code other}; integers give
   *     float32
   */
  @Op("true_divide")
  @Overload("Tensor")
  @Composite
  public static Tensor trueDivide(Tensor self, Tensor other) {
    return self.div(other);
  }

  /**
   * Adds a scaled quotient of two tensors to a third, element by element, as {@code self + value *
   * tensor1 / tensor2}. The dividend or the divisor must have a floating-point or complex dtype.
   *
   * @param self the tensor to add the quotient to
   * @param tensor1 the dividends
   * @param tensor2 the divisors
   * @param value the number by which the quotient is multiplied
   * @return a tensor with the broadcast shape of the three tensors, in the dtype that they promote
   *     to
   */
  @Op(value = "addcdiv", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor addcdiv(
      Tensor self, Tensor tensor1, Tensor tensor2, @KeywordOnly @Default("1") Scalar value) {
    check(
        tensor1.dtype().realType().isFloatingPoint()
            || tensor2.dtype().realType().isFloatingPoint(),
        "%s or %s must have a floating-point dtype",
        tensor1,
        tensor2);
    return Precision.round(
        Precision.widen(self)
            .add(Precision.widen(tensor1).div(Precision.widen(tensor2)), value.doubleValue()),
        Promotion.of(List.of(self, tensor1, tensor2)));
  }

  /**
   * Computes the greatest common divisor of each pair of integers. The result is not negative, and
   * is 0 if both are 0.
   *
   * @param self a tensor of integers
   * @param other a second tensor of integers, which is broadcast with {@code self}
   */
  @Op("gcd")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.FLOATING})
  public static long gcd(long self, long other) {
    long a = self;
    long b = other;
    while (b != 0) {
      long rest = a % b;
      a = b;
      b = rest;
    }
    return Math.abs(a);
  }

  /**
   * Computes the least common multiple of each pair of integers. The result is not negative, and is
   * 0 if either is 0.
   *
   * @param self a tensor of integers
   * @param other a second tensor of integers, which is broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("lcm")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lcm(Tensor self, Tensor other) {
    Tensor divisor = self.gcd(other);
    return self.floorDivide(divisor.maskedFill(divisor.eq(0), 1))
        .mul(other)
        .abs()
        .to(divisor.dtype());
  }

  private static Tensor rounded(Tensor self, Tensor other, @Nullable String mode) {
    if (mode == null) {
      return self.div(other);
    }
    return switch (mode) {
      case "floor" -> self.floorDivide(other);
      case "trunc" ->
          Promotion.of(List.of(self, other)).isFloatingPoint()
              ? self.div(other).trunc()
              : self.fmod(other).neg().add(self).floorDivide(other);
      default ->
          throw Arguments.refuse(
              "rounding_mode is \"%s\", and must be \"floor\", \"trunc\" or None", mode);
    };
  }

  private static boolean signsDiffer(double rest, double divisor) {
    return (rest < 0 && divisor > 0) || (rest > 0 && divisor < 0);
  }

  /** The JVM's own exception loses its message once the loop is hot. */
  private static long divisor(long value) {
    if (value == 0) {
      throw new ArithmeticException("an integer is divided by zero");
    }
    return value;
  }
}
