package dev.opsmith.element;

import java.util.Locale;

/**
 * The one table of what is known about each type of element. {@code DType} is its public face, and
 * has a constant of the same name for each row but those that only files have.
 *
 * <p>The rows are in the order in which the safetensors package sorts its types.
 */
public enum ElementType {
  // Kind, bytes, array; least and greatest value, binary digits; name in .npy, safetensors and .pt2
  BOOL(Kind.BOOL, 1, boolean.class, 0, 1, 1, "b1", "BOOL", 12),
  UINT8(Kind.INTEGER, 1, byte.class, 0, 255, 8, "u1", "U8", 1),
  INT8(Kind.INTEGER, 1, byte.class, -128, 127, 7, "i1", "I8", 2),
  INT16(Kind.INTEGER, 2, short.class, -32768, 32767, 15, "i2", "I16", 3),
  UINT16(Kind.INTEGER, 2, void.class, 0, 65535, 16, "u2", "U16", 28),
  FLOAT16(Kind.FLOATING, 2, short.class, -65504, 65504, 11, "f2", "F16", 6),
  BFLOAT16(Kind.FLOATING, 2, short.class, -0x1.fep127, 0x1.fep127, 8, "", "BF16", 13),
  INT32(Kind.INTEGER, 4, int.class, -0x1p31, 0x1p31 - 1, 31, "i4", "I32", 4),
  UINT32(Kind.INTEGER, 4, void.class, 0, 0x1p32 - 1, 32, "u4", "U32", 34),
  FLOAT32(Kind.FLOATING, 4, float.class, -Float.MAX_VALUE, Float.MAX_VALUE, 24, "f4", "F32", 7),
  COMPLEX64(Kind.COMPLEX, 8, float.class, -Float.MAX_VALUE, Float.MAX_VALUE, 24, "c8", "C64", 10),
  FLOAT64(Kind.FLOATING, 8, double.class, -Double.MAX_VALUE, Double.MAX_VALUE, 53, "f8", "F64", 8),
  INT64(Kind.INTEGER, 8, long.class, -0x1p63, 0x1p63, 63, "i8", "I64", 5),
  UINT64(Kind.INTEGER, 8, void.class, 0, 0x1p64, 64, "u8", "U64", 35),
  COMPLEX128(
      Kind.COMPLEX, 16, double.class, -Double.MAX_VALUE, Double.MAX_VALUE, 53, "c16", "", 11);

  /** The kinds of number, from the lowest to the highest. */
  public enum Kind {
    BOOL,
    INTEGER,
    FLOATING,
    COMPLEX
  }

  public final Kind kind;
  public final int bytes;

  /** What a storage's array holds; {@code void} if only files have this type. */
  public final Class<?> component;

  public final double min;
  public final double max;
  public final int digits;

  /** Empty if the format has no such type. */
  public final String npyName;

  /** Empty if the format has no such type. */
  public final String safetensorsName;

  public final int pt2Number;

  ElementType(
      Kind kind,
      int bytes,
      Class<?> component,
      double min,
      double max,
      int digits,
      String npyName,
      String safetensorsName,
      int pt2Number) {
    this.kind = kind;
    this.bytes = bytes;
    this.component = component;
    this.min = min;
    this.max = max;
    this.digits = digits;
    this.npyName = npyName;
    this.safetensorsName = safetensorsName;
    this.pt2Number = pt2Number;
  }

  /** Returns the type that arithmetic is done in. Java has none narrower than 32 bits. */
  public ElementType computedAs() {
    return bytes >= Integer.BYTES || kind == Kind.BOOL
        ? this
        : kind == Kind.INTEGER ? INT32 : FLOAT32;
  }

  /** Returns the type that a tensor holds these elements as. */
  public ElementType heldAs() {
    return component != void.class ? this : bytes < Integer.BYTES ? INT32 : INT64;
  }

  /** Returns the narrowest type of a kind that has the range and the digits of two others. */
  public static ElementType narrowest(Kind kind, ElementType a, ElementType b) {
    for (ElementType each : values()) {
      if (each.kind == kind && each.heldAs() == each && each.covers(a) && each.covers(b)) {
        return each;
      }
    }
    throw new AssertionError("no " + kind + " type holds " + a + " and " + b);
  }

  /** As in PyTorch, any floating-point type will do for an integer. */
  private boolean covers(ElementType other) {
    return (other.kind != kind && other.kind != Kind.FLOATING)
        || (min <= other.min && max >= other.max && digits >= other.digits);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
