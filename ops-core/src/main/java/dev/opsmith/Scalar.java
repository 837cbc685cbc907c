package dev.opsmith;

import dev.opsmith.refusal.Refusals;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * A value that is a boolean, a long or a double, and records which of the three it is. If a kernel
 * takes a {@code Scalar}, its stub accepts any {@link Number}. As a number, true is 1.
 */
public final class Scalar extends Number {
  private static final long serialVersionUID = 1;

  /** The default of most arguments. */
  private static final Scalar ONE = new Scalar(DType.INT64, 1);

  /** Which of the three this is. */
  private final DType dtype;

  /** The value, or a double's bits. */
  private final long bits;

  private Scalar(DType dtype, long bits) {
    this.dtype = dtype;
    this.bits = bits;
  }

  /** Returns a boolean scalar. */
  public static Scalar of(boolean value) {
    return new Scalar(DType.BOOL, value ? 1 : 0);
  }

  /** Returns an integer scalar. */
  public static Scalar of(long value) {
    return value == 1 ? ONE : new Scalar(DType.INT64, value);
  }

  /** Returns a floating-point scalar. */
  public static Scalar of(double value) {
    return new Scalar(DType.FLOAT64, Double.doubleToLongBits(value));
  }

  /**
   * Converts a number to a scalar. Java's integer classes, such as {@code Integer} and {@code
   * BigInteger}, give an integer scalar, and other classes give a floating-point one. A {@code
   * Scalar} is returned unchanged.
   *
   * @throws IllegalArgumentException if the value is a {@code BigInteger} that does not fit in a
   *     long
   */
  public static Scalar of(Number value) {
    if (value instanceof Scalar scalar) {
      return scalar;
    }
    if (value instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
      throw Refusals.of(value + " does not fit in a long; pass a double");
    }
    return isWhole(value) ? of(value.longValue()) : of(value.doubleValue());
  }

  /** Converts each number in a list with {@link #of(Number)}. */
  public static List<Scalar> listOf(List<? extends Number> values) {
    List<Scalar> scalars = new ArrayList<>(values.size());
    for (Number value : values) {
      scalars.add(of(value));
    }
    return List.copyOf(scalars);
  }

  /** Returns the kind of value that this is: {@code BOOL}, {@code INT64} or {@code FLOAT64}. */
  public DType dtype() {
    return dtype;
  }

  /** Returns whether the value is not zero. */
  public boolean booleanValue() {
    return doubleValue() != 0;
  }

  @Override
  public int intValue() {
    return dtype == DType.FLOAT64 ? (int) doubleValue() : (int) bits;
  }

  @Override
  public long longValue() {
    return dtype == DType.FLOAT64 ? (long) doubleValue() : bits;
  }

  @Override
  public float floatValue() {
    return dtype == DType.FLOAT64 ? (float) doubleValue() : (float) bits;
  }

  @Override
  public double doubleValue() {
    return dtype == DType.FLOAT64 ? Double.longBitsToDouble(bits) : (double) bits;
  }

  /**
   * Returns whether the other object is a scalar with the same dtype and value. For example, 1 does
   * not equal 1.0.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scalar that && dtype == that.dtype && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits);
  }

  @Override
  public String toString() {
    return switch (dtype) {
      case BOOL -> Boolean.toString(booleanValue());
      case FLOAT64 -> Double.toString(doubleValue());
      default -> Long.toString(bits);
    };
  }

  private static boolean isWhole(Number value) {
    if (value instanceof Double) {
      return false;
    }
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte
        || value instanceof BigInteger
        || value instanceof AtomicInteger
        || value instanceof AtomicLong
        || value instanceof LongAdder
        || value instanceof LongAccumulator;
  }
}
