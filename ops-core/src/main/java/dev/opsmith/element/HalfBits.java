package dev.opsmith.element;

/**
 * Converts between float32 and the two 16-bit floating-point formats. Narrowing rounds to the
 * nearest value, and a tie to the even one. The JDK converts float16 only from version 20 on.
 */
public final class HalfBits {
  /** The bits of a float32's sign, and those of its infinity. */
  public static final int SIGN = 0x8000_0000;

  public static final int INFINITY = 0x7f80_0000;

  /** How many more bits of fraction float32 has than float16. */
  public static final int EXTRA_BITS = 13;

  /** The difference between the biases of their exponents, at the place of float32's. */
  public static final int REBIAS = (127 - 15) << 23;

  public static final float LEAST_NORMAL = 0x1p-14f;

  /** The least power of two that float16 does not hold. */
  public static final float TOO_LARGE = 0x1p16f;

  /** The last place of this float32 is that of a subnormal float16, so adding it rounds to one. */
  public static final float SUBNORMAL_ROUNDER = 0.5f;

  public static final int FLOAT16_INFINITY = 0x7c00;
  public static final int FLOAT16_NAN = 0x7e00;
  public static final int BFLOAT16_NAN = 0x7fc0;

  private HalfBits() {}

  public static float fromBfloat16(short bits) {
    return Float.intBitsToFloat(bits << 16);
  }

  public static short toBfloat16(float value) {
    int bits = Float.floatToRawIntBits(value);
    return (short)
        (Float.isNaN(value) ? BFLOAT16_NAN : (bits + 0x7fff + ((bits >>> 16) & 1)) >>> 16);
  }

  public static float fromFloat16(short bits) {
    int size = bits & 0x7fff;
    int wide = (size << EXTRA_BITS) + REBIAS;
    if (size >= FLOAT16_INFINITY) {
      wide |= INFINITY;
    } else if (wide < Float.floatToRawIntBits(LEAST_NORMAL)) {
      wide = Float.floatToRawIntBits(size * 0x1p-24f);
    }
    return Float.intBitsToFloat(wide | (bits & SIGN));
  }

  public static short toFloat16(float value) {
    float size = Math.abs(value);
    int bits = Float.floatToRawIntBits(size);
    int narrow;
    if (size < LEAST_NORMAL) {
      narrow =
          Float.floatToRawIntBits(size + SUBNORMAL_ROUNDER)
              - Float.floatToRawIntBits(SUBNORMAL_ROUNDER);
    } else if (size < TOO_LARGE) {
      narrow = (bits - REBIAS + 0xfff + ((bits >>> EXTRA_BITS) & 1)) >>> EXTRA_BITS;
    } else {
      narrow = Float.isNaN(value) ? FLOAT16_NAN : FLOAT16_INFINITY;
    }
    return (short) (narrow | ((Float.floatToRawIntBits(value) & SIGN) >>> 16));
  }
}
