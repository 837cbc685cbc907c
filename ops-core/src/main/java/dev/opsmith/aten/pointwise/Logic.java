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

  /** Returns where both are not zero. */
  @Op("logical_and")
  @Pointwise
  public static boolean logicalAnd(double self, double other) {
    return (self != 0) && (other != 0);
  }

  @Pointwise
  public static boolean logicalAnd(boolean self, boolean other) {
    return self && other;
  }

  /** Returns where either is not zero. */
  @Op("logical_or")
  @Pointwise
  public static boolean logicalOr(double self, double other) {
    return (self != 0) || (other != 0);
  }

  @Pointwise
  public static boolean logicalOr(boolean self, boolean other) {
    return self || other;
  }

  /** Returns where just one is not zero. */
  @Op("logical_xor")
  @Pointwise
  public static boolean logicalXor(double self, double other) {
    return (self != 0) != (other != 0);
  }

  @Pointwise
  public static boolean logicalXor(boolean self, boolean other) {
    return self != other;
  }

  /** Returns where {@code self} is zero. */
  @Op("logical_not")
  @Pointwise
  public static boolean logicalNot(double self) {
    return self == 0;
  }

  @Pointwise
  public static boolean logicalNot(boolean self) {
    return !self;
  }

  /** Keeps the bits that are set in both. */
  @Op("bitwise_and")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseAnd(long self, long other) {
    return self & other;
  }

  /** Keeps the bits that are set in both of an element and a number. */
  @Op("bitwise_and")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseAnd(Tensor self, Scalar other) {
    return self.bitwiseAnd(Tensor.number(other));
  }

  /** Keeps the bits that are set in either. */
  @Op("bitwise_or")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseOr(long self, long other) {
    return self | other;
  }

  /** Keeps the bits that are set in either of an element and a number. */
  @Op("bitwise_or")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseOr(Tensor self, Scalar other) {
    return self.bitwiseOr(Tensor.number(other));
  }

  /** Keeps the bits that are set in just one. */
  @Op("bitwise_xor")
  @Overload("Tensor")
  @Pointwise
  public static long bitwiseXor(long self, long other) {
    return self ^ other;
  }

  /** Keeps the bits that are set in just one of an element and a number. */
  @Op("bitwise_xor")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseXor(Tensor self, Scalar other) {
    return self.bitwiseXor(Tensor.number(other));
  }

  /** Flips every bit. */
  @Op("bitwise_not")
  @Pointwise
  public static long bitwiseNot(long self) {
    return ~self;
  }

  @Pointwise
  public static boolean bitwiseNot(boolean self) {
    return !self;
  }

  /** Python's name for {@code bitwise_and}. */
  @Op("__and__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor and(Tensor self, Tensor other) {
    return self.bitwiseAnd(other);
  }

  /** Python's name for {@code bitwise_or}. */
  @Op("__or__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor or(Tensor self, Tensor other) {
    return self.bitwiseOr(other);
  }

  /** Python's name for {@code bitwise_xor}. */
  @Op("__xor__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor xor(Tensor self, Tensor other) {
    return self.bitwiseXor(other);
  }

  /** Shifts bits to the left. A shift that is negative, or as wide as the dtype, gives zero. */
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
   * Shifts bits to the right, and keeps the sign. A shift that is negative counts as the widest.
   */
  @Op("bitwise_right_shift")
  @Overload("Tensor")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.FLOATING})
  public static long bitwiseRightShift(long self, long other) {
    return self >> (other < 0 || other >= Long.SIZE ? Long.SIZE - 1 : other);
  }

  /** Shifts bits to the left by a number. */
  @Op("bitwise_left_shift")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseLeftShift(Tensor self, Scalar other) {
    return self.bitwiseLeftShift(Tensor.number(other));
  }

  /** Shifts bits to the right by a number. */
  @Op("bitwise_right_shift")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bitwiseRightShift(Tensor self, Scalar other) {
    return self.bitwiseRightShift(Tensor.number(other));
  }

  /** Another name for {@code bitwise_left_shift}. */
  @Op("__lshift__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lshiftInPlace(Tensor self, Scalar other) {
    return self.bitwiseLeftShift(other);
  }

  /** Another name for {@code bitwise_right_shift}. */
  @Op("__rshift__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor rshiftInPlace(Tensor self, Scalar other) {
    return self.bitwiseRightShift(other);
  }

  /** Python's name for {@code bitwise_and}. */
  @Op("__and__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor and(Tensor self, Scalar other) {
    return self.bitwiseAnd(other);
  }

  /** Python's name for {@code bitwise_or}. */
  @Op("__or__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor or(Tensor self, Scalar other) {
    return self.bitwiseOr(other);
  }

  /** Python's name for {@code bitwise_xor}. */
  @Op("__xor__")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor xor(Tensor self, Scalar other) {
    return self.bitwiseXor(other);
  }

  /** Another name for {@code bitwise_left_shift}. */
  @Op("__lshift__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor lshift(Tensor self, Tensor other) {
    return self.bitwiseLeftShift(other);
  }

  /** Another name for {@code bitwise_right_shift}. */
  @Op("__rshift__")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor rshift(Tensor self, Tensor other) {
    return self.bitwiseRightShift(other);
  }
}
