package dev.opsmith.aten.pointwise;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;

/** Operators on truth values, and on the bits of integers and bools. */
public final class Logic {
  private Logic() {}

  /**
   * Computes the logical AND of two tensors, element by element. Any element other than zero counts
   * as true. The result is bool.
   */
  @Op("logical_and")
  @Pointwise
  public static boolean logicalAnd(double self, double other) {
    return (self != 0) && (other != 0);
  }

  @Pointwise
  public static boolean logicalAnd(boolean self, boolean other) {
    return self && other;
  }

  /**
   * Computes the logical OR of two tensors, element by element. Any element other than zero counts
   * as true. The result is bool.
   */
  @Op("logical_or")
  @Pointwise
  public static boolean logicalOr(double self, double other) {
    return (self != 0) || (other != 0);
  }

  @Pointwise
  public static boolean logicalOr(boolean self, boolean other) {
    return self || other;
  }

  /**
   * Computes the logical exclusive OR of two tensors, which is true where exactly one of the two
   * elements is true. Any element other than zero counts as true. The result is bool.
   */
  @Op("logical_xor")
  @Pointwise
  public static boolean logicalXor(double self, double other) {
    return (self != 0) != (other != 0);
  }

  @Pointwise
  public static boolean logicalXor(boolean self, boolean other) {
    return self != other;
  }

  /**
   * Computes the logical NOT of each element, which is true where the element is zero or false. The
   * result is bool.
   */
  @Op("logical_not")
  @Pointwise
  public static boolean logicalNot(double self) {
    return self == 0;
  }

  @Pointwise
  public static boolean logicalNot(boolean self) {
    return !self;
  }

  /**
   * Computes the bitwise AND of two tensors, element by element.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   */
  @Op("bitwise_and")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseAnd(long self, long other) {
    return self & other;
  }

  /**
   * Computes the bitwise AND of each element and a number.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("bitwise_and")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseAnd(Tensor self, Scalar other) {
    return self.bitwiseAnd(Tensor.number(other));
  }

  /**
   * Computes the bitwise OR of two tensors, element by element.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   */
  @Op("bitwise_or")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseOr(long self, long other) {
    return self | other;
  }

  /**
   * Computes the bitwise OR of each element and a number.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("bitwise_or")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseOr(Tensor self, Scalar other) {
    return self.bitwiseOr(Tensor.number(other));
  }

  /**
   * Computes the bitwise exclusive OR of two tensors, element by element.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   */
  @Op("bitwise_xor")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseXor(long self, long other) {
    return self ^ other;
  }

  /**
   * Computes the bitwise exclusive OR of each element and a number.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("bitwise_xor")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseXor(Tensor self, Scalar other) {
    return self.bitwiseXor(Tensor.number(other));
  }

  /**
   * Flips every bit of each element. For bools, this is the logical NOT.
   *
   * @param self a tensor of integers or bools
   */
  @Op("bitwise_not")
  @Pointwise
  public static long bitwiseNot(long self) {
    return ~self;
  }

  @Pointwise
  public static boolean bitwiseNot(boolean self) {
    return !self;
  }

  /**
   * Computes the bitwise AND of two tensors, element by element. It is Python's name for {@code
   * bitwise_and}.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("__and__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor and(Tensor self, Tensor other) {
    return self.bitwiseAnd(other);
  }

  /**
   * Computes the bitwise OR of two tensors, element by element. It is Python's name for {@code
   * bitwise_or}.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("__or__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor or(Tensor self, Tensor other) {
    return self.bitwiseOr(other);
  }

  /**
   * Computes the bitwise exclusive OR of two tensors, element by element. It is Python's name for
   * {@code bitwise_xor}.
   *
   * @param self a tensor of integers or bools
   * @param other a second tensor of integers or bools, which is broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("__xor__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor xor(Tensor self, Tensor other) {
    return self.bitwiseXor(other);
  }

  /**
   * Shifts the bits of each element to the left by the matching element of {@code other}. A shift
   * that is negative, or at least the width of the dtype, gives zero.
   *
   * @param self the integers to shift
   * @param other the numbers of bits to shift by, which are broadcast with {@code self}
   */
  @Op("bitwise_left_shift")
  @Overload("Tensor")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.FLOATING})
  public static long bitwiseLeftShift(long self, long other) {
    return other < 0 || other >= Long.SIZE ? 0 : self << other;
  }

  @Pointwise
  public static int bitwiseLeftShift(int self, int other) {
    return other < 0 || other >= Integer.SIZE ? 0 : self << other;
  }

  /**
   * Shifts the bits of each element to the right by the matching element of {@code other}, and
   * keeps its sign. A shift that is negative, or at least the width of the dtype, gives -1 for a
   * negative element and 0 for any other.
   *
   * @param self the integers to shift
   * @param other the numbers of bits to shift by, which are broadcast with {@code self}
   */
  @Op("bitwise_right_shift")
  @Overload("Tensor")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.FLOATING})
  public static long bitwiseRightShift(long self, long other) {
    return self >> (other < 0 || other >= Long.SIZE ? Long.SIZE - 1 : other);
  }

  /**
   * Shifts the bits of each element to the left by a fixed number of places. A shift that is
   * negative, or at least the width of the dtype, gives zero.
   *
   * @param self the integers to shift
   * @param other the number of bits to shift by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("bitwise_left_shift")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseLeftShift(Tensor self, Scalar other) {
    return self.bitwiseLeftShift(Tensor.number(other));
  }

  /**
   * Shifts the bits of each element to the right by a fixed number of places, and keeps its sign. A
   * shift that is negative, or at least the width of the dtype, gives -1 for a negative element and
   * 0 for any other.
   *
   * @param self the integers to shift
   * @param other the number of bits to shift by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("bitwise_right_shift")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseRightShift(Tensor self, Scalar other) {
    return self.bitwiseRightShift(Tensor.number(other));
  }

  /**
   * Shifts the bits of each element to the left by a fixed number of places. A shift that is
   * negative, or at least the width of the dtype, gives zero. It is Python's name for {@code
   * bitwise_left_shift}.
   *
   * @param self the integers to shift
   * @param other the number of bits to shift by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("__lshift__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lshiftByNumber(Tensor self, Scalar other) {
    return self.bitwiseLeftShift(other);
  }

  /**
   * Shifts the bits of each element to the right by a fixed number of places, and keeps its sign. A
   * shift that is negative, or at least the width of the dtype, gives -1 for a negative element and
   * 0 for any other. It is Python's name for {@code bitwise_right_shift}.
   *
   * @param self the integers to shift
   * @param other the number of bits to shift by
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("__rshift__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor rshiftByNumber(Tensor self, Scalar other) {
    return self.bitwiseRightShift(other);
  }

  /**
   * Computes the bitwise AND of each element and a number. It is Python's name for {@code
   * bitwise_and}.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("__and__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor and(Tensor self, Scalar other) {
    return self.bitwiseAnd(other);
  }

  /**
   * Computes the bitwise OR of each element and a number. It is Python's name for {@code
   * bitwise_or}.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("__or__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor or(Tensor self, Scalar other) {
    return self.bitwiseOr(other);
  }

  /**
   * Computes the bitwise exclusive OR of each element and a number. It is Python's name for {@code
   * bitwise_xor}.
   *
   * @param self a tensor of integers or bools
   * @param other the integer or boolean to combine each element with
   * @return a tensor with the shape of {@code self}, in the dtype that the operands promote to
   */
  @Op("__xor__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor xor(Tensor self, Scalar other) {
    return self.bitwiseXor(other);
  }

  /**
   * Shifts the bits of each element to the left by the matching element of {@code other}. A shift
   * that is negative, or at least the width of the dtype, gives zero. It is Python's name for
   * {@code bitwise_left_shift}.
   *
   * @param self the integers to shift
   * @param other the numbers of bits to shift by, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("__lshift__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lshift(Tensor self, Tensor other) {
    return self.bitwiseLeftShift(other);
  }

  /**
   * Shifts the bits of each element to the right by the matching element of {@code other}, and
   * keeps its sign. A shift that is negative, or at least the width of the dtype, gives -1 for a
   * negative element and 0 for any other. It is Python's name for {@code bitwise_right_shift}.
   *
   * @param self the integers to shift
   * @param other the numbers of bits to shift by, which are broadcast with {@code self}
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("__rshift__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor rshift(Tensor self, Tensor other) {
    return self.bitwiseRightShift(other);
  }
}
