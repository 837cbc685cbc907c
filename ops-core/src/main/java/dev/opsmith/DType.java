package dev.opsmith;

import dev.opsmith.element.ElementType;
import dev.opsmith.element.ElementType.Kind;

/**
 * The type of a tensor's elements, which a schema calls {@code ScalarType}. Later releases may add
 * more dtypes.
 */
public enum DType {
  /** A {@code boolean}. */
  BOOL(ElementType.BOOL),
  /** An {@code int}. */
  INT32(ElementType.INT32),
  /** A {@code long}. */
  INT64(ElementType.INT64),
  /** A {@code float}. */
  FLOAT32(ElementType.FLOAT32),
  /** A {@code double}. */
  FLOAT64(ElementType.FLOAT64),
  /** An integer from 0 to 255, stored in a {@code byte}. */
  UINT8(ElementType.UINT8),
  /** A {@code byte}. */
  INT8(ElementType.INT8),
  /** A {@code short}. */
  INT16(ElementType.INT16),
  /** IEEE 754's half precision, with about three digits and values up to 65,504. */
  FLOAT16(ElementType.FLOAT16),
  /** The upper half of a {@code float}, with all of its range and about two digits. */
  BFLOAT16(ElementType.BFLOAT16),
  /** A complex number of two {@code float}s. */
  COMPLEX64(ElementType.COMPLEX64),
  /** A complex number of two {@code double}s. */
  COMPLEX128(ElementType.COMPLEX128);

  private static final DType[] ALL = values();

  final ElementType traits;

  DType(ElementType traits) {
    this.traits = traits;
  }

  /** Returns whether the elements are integers. This is false for {@link #BOOL}. */
  public boolean isInteger() {
    return traits.kind == Kind.INTEGER;
  }

  /** Returns whether the elements are real floating-point numbers, of any width. */
  public boolean isFloatingPoint() {
    return traits.kind == Kind.FLOATING;
  }

  /** Returns whether the elements are complex numbers. */
  public boolean isComplex() {
    return traits.kind == Kind.COMPLEX;
  }

  /** Returns the number of bytes that an element takes. */
  public int bytes() {
    return traits.bytes;
  }

  /** Returns the least finite value of an element, or of either part of a complex one. */
  public double min() {
    return traits.min;
  }

  /**
   * Returns the greatest finite value of an element. For int64, the value is rounded up to 2^63.
   */
  public double max() {
    return traits.max;
  }

  /** Returns the distance from 1 to the next larger value, which for an integer is 1. */
  public double epsilon() {
    return isFloatingPoint() || isComplex() ? Math.scalb(1.0, 1 - traits.digits) : 1;
  }

  /**
   * Returns the dtype in which operators compute on elements of this dtype. That is float32 for
   * float16 and bfloat16, and int32 for uint8, int8 and int16. Any other dtype returns itself.
   */
  public DType computeType() {
    return of(traits.computedAs());
  }

  /**
   * Returns the dtype of the real and imaginary parts of a complex dtype. Any other dtype returns
   * itself.
   */
  public DType realType() {
    return this == COMPLEX64 ? FLOAT32 : this == COMPLEX128 ? FLOAT64 : this;
  }

  /**
   * Returns the dtype of an operation on tensors of this dtype and another, as PyTorch's {@code
   * promote_types} does. For example, uint8 and int8 give int16, and int64 and float16 give
   * float16.
   */
  public DType promote(DType other) {
    if (other == this || this == BOOL) {
      return other;
    }
    Kind higher = traits.kind.compareTo(other.traits.kind) > 0 ? traits.kind : other.traits.kind;
    return of(ElementType.narrowest(higher, traits, other.traits));
  }

  /** Returns the name in lower case, such as {@code float32}. */
  @Override
  public String toString() {
    return traits.toString();
  }

  private DType of(ElementType wanted) {
    DType found = this;
    for (int i = 0; found.traits != wanted; i++) {
      found = ALL[i];
    }
    return found;
  }
}
