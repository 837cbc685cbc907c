package dev.opsmith;

import java.util.Locale;

/** The type of a tensor's elements: a schema's {@code ScalarType}. More may be added. */
public enum DType {
  /** A {@code boolean}. */
  BOOL,
  /** An {@code int}. */
  INT32,
  /** A {@code long}. */
  INT64,
  /** A {@code float}. */
  FLOAT32,
  /** A {@code double}. */
  FLOAT64;

  /** Returns whether the elements are floating-point numbers. */
  public boolean isFloatingPoint() {
    return this == FLOAT32 || this == FLOAT64;
  }

  /** Returns the name in lower case, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
