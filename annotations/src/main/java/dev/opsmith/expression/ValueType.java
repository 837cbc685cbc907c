package dev.opsmith.expression;

import java.util.Locale;

/**
 * The Java types that an expression computes with. The numbers are in the order in which Java
 * widens them.
 *
 * <p>Outside a loop, a value of any type is held in a {@code long}: a boolean as 0 or 1, an integer
 * as itself, and a floating-point number as its bits.
 */
public enum ValueType {
  BOOLEAN(boolean.class),
  INT(int.class),
  LONG(long.class),
  FLOAT(float.class),
  DOUBLE(double.class);

  private final Class<?> javaType;

  ValueType(Class<?> javaType) {
    this.javaType = javaType;
  }

  /** Takes a name such as {@code float}. */
  public static ValueType named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  public Class<?> javaType() {
    return javaType;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isInteger() {
    return this == INT || this == LONG;
  }

  public int bits() {
    return this == BOOLEAN ? Byte.SIZE : this == INT || this == FLOAT ? Integer.SIZE : Long.SIZE;
  }

  /** Returns the type to which Java promotes two numbers. */
  public ValueType promote(ValueType other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** Casts a number to this type, as Java does, and returns the {@code long} that holds it. */
  public long hold(double value) {
    return switch (this) {
      case BOOLEAN -> value != 0 ? 1 : 0;
      case INT -> (int) value;
      case LONG -> (long) value;
      case FLOAT -> Float.floatToRawIntBits((float) value);
      case DOUBLE -> Double.doubleToRawLongBits(value);
    };
  }

  /** Does the same for an integer, which a double could round. */
  public long hold(long value) {
    return switch (this) {
      case BOOLEAN -> value != 0 ? 1 : 0;
      case INT -> (int) value;
      case LONG -> value;
      case FLOAT -> Float.floatToRawIntBits((float) value);
      case DOUBLE -> Double.doubleToRawLongBits((double) value);
    };
  }

  /** Does the same for a {@code Boolean} or a {@code Number}. */
  public long unbox(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    Number number = (Number) value;
    return switch (this) {
      case INT -> number.intValue();
      case LONG -> number.longValue();
      case FLOAT -> hold(number.floatValue());
      case BOOLEAN, DOUBLE -> hold(number.doubleValue());
    };
  }

  public Object box(long held) {
    return switch (this) {
      case BOOLEAN -> held != 0;
      case INT -> (int) held;
      case LONG -> held;
      case FLOAT -> Float.intBitsToFloat((int) held);
      case DOUBLE -> Double.longBitsToDouble(held);
    };
  }

  public double toDouble(long held) {
    return this == FLOAT
        ? Float.intBitsToFloat((int) held)
        : this == DOUBLE ? Double.longBitsToDouble(held) : (double) held;
  }

  @Override
  public String toString() {
    return javaType.getName();
  }
}
