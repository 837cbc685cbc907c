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
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Quotients and remainders. Rounding an integer quotient by zero is refused. */
public final class Division {
  private Division() {}

  /** Divides. Integers give float32. */
  @Op("div")
  @Overload("Tensor")
  @Pointwise(out = "out")
  public static double div(double self, double other) {
    return self / other;
  }

  @Pointwise
  public static ComplexNumber div(ComplexNumber self, ComplexNumber other) {
    return self.dividedBy(other);
  }

  /** Divides by a number. Integers give float32. */
  @Op("div")
  @Overload("Scalar")
  @Composite
  public static Tensor div(Tensor self, Scalar other) {
    return self.div(Tensor.number(other));
  }

  /**
   * Divides and rounds.
   *
   * @param roundingMode {@code "floor"}, {@code "trunc"}, or null for no rounding
   */
  @Op("div")
  @Overload("Tensor_mode")
  @Composite
  public static Tensor div(Tensor self, Tensor other, @KeywordOnly @Nullable String roundingMode) {
    return rounded(self, other, roundingMode);
  }

  /**
   * Divides by a number and rounds.
   *
   * @param roundingMode {@code "floor"}, {@code "trunc"}, or null for no rounding
   */
  @Op("div")
  @Overload("Scalar_mode")
  @Composite
  public static Tensor div(Tensor self, Scalar other, @KeywordOnly @Nullable String roundingMode) {
    return rounded(self, Tensor.number(other), roundingMode);
  }

  /** Divides, and rounds the exact quotient down. */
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

  /** Returns the remainder that has the sign of {@code other}. */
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

  /** Returns the remainder by a number, with the sign of that number. */
  @Op("remainder")
  @Overload("Scalar")
  @Composite
  public static Tensor remainder(Tensor self, Scalar other) {
    return self.remainder(Tensor.number(other));
  }

  /** Returns the remainder that has the sign of {@code self}, as Java's {@code %} does. */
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

  /** Returns the remainder by a number, with the sign of {@code self}. */
  @Op("fmod")
  @Overload("Scalar")
  @Composite
  public static Tensor fmod(Tensor self, Scalar other) {
    return self.fmod(Tensor.number(other));
  }

  /** Computes one over each element. */
  @Op("reciprocal")
  @Pointwise
  public static double reciprocal(double self) {
    return 1 / self;
  }

  @Pointwise
  public static ComplexNumber reciprocal(ComplexNumber self) {
    return new ComplexNumber(1, 0).dividedBy(self);
  }

  /** Divides by a number, in place. */
  @Op("div_")
  @Overload("Scalar")
  @Composite
  public static Tensor divInPlace(Tensor self, Scalar other) {
    return self.div_(Tensor.number(other));
  }

  /** Another name for {@code div}. */
  @Op("true_divide")
  @Overload("Tensor")
  @Composite
  public static Tensor trueDivide(Tensor self, Tensor other) {
    return self.div(other);
  }

  /** Computes {@code self + value * tensor1 / tensor2}. */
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

  /** Returns the greatest common divisor, which is not negative. */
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

  /** Returns the least common multiple, which is not negative. */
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
