package dev.opsmith.kernel;

import static dev.opsmith.element.HalfBits.BFLOAT16_NAN;
import static dev.opsmith.element.HalfBits.EXTRA_BITS;
import static dev.opsmith.element.HalfBits.FLOAT16_NAN;
import static dev.opsmith.element.HalfBits.INFINITY;
import static dev.opsmith.element.HalfBits.LEAST_NORMAL;
import static dev.opsmith.element.HalfBits.REBIAS;
import static dev.opsmith.element.HalfBits.SIGN;
import static dev.opsmith.element.HalfBits.SUBNORMAL_ROUNDER;
import static dev.opsmith.element.HalfBits.TOO_LARGE;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2B;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.I2S;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2I;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops of {@link Casts}. Each returns how many elements it has done.
 *
 * <p>All vectors have the preferred width, so one of shorts or bytes has more lanes than one of
 * floats. A step uses only the first of those, and the next step overwrites the rest.
 */
final class VectorCasts {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends ByteVector> EXACT_BYTE =
      BYTES.vectorType().asSubclass(ByteVector.class);
  private static final Class<? extends DoubleVector> EXACT_DOUBLE =
      DOUBLES.vectorType().asSubclass(DoubleVector.class);
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);
  private static final Class<? extends IntVector> EXACT_INT =
      INTS.vectorType().asSubclass(IntVector.class);
  private static final Class<? extends ShortVector> EXACT_SHORT =
      SHORTS.vectorType().asSubclass(ShortVector.class);

  private static final int LANES = FLOATS.length();
  private static final VectorShuffle<Float> REVERSAL =
      VectorShuffle.fromOp(FLOATS, lane -> LANES - 1 - lane);

  private static final int LEAST_NORMAL_BITS = Float.floatToRawIntBits(LEAST_NORMAL);
  private static final int TOO_LARGE_BITS = Float.floatToRawIntBits(TOO_LARGE);
  private static final int ROUNDER_BITS = Float.floatToRawIntBits(SUBNORMAL_ROUNDER);

  /** Adding this to a smaller float rounds it to an integer, which is left in the low bits. */
  private static final float INTEGER_ROUNDER = 0x1p23f;

  private VectorCasts() {}

  static int fromBfloat16(short[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - SHORTS.length(); i <= end; i += LANES) {
      EXACT_FLOAT
          .cast(load(in, from + i).lanewise(LSHL, 16).reinterpretAsFloats())
          .intoArray(out, to + i);
    }
    return i;
  }

  static int toBfloat16(float[] in, int from, short[] out, int to, int length) {
    int i = 0;
    for (int end = length - SHORTS.length(); i <= end; i += LANES) {
      IntVector bits = FloatVector.fromArray(FLOATS, in, from + i).reinterpretAsInts();
      IntVector rounded = bits.add(0x7fff).add(bits.lanewise(LSHR, 16).and(1)).lanewise(LSHR, 16);
      store(rounded.blend(BFLOAT16_NAN, bits.and(~SIGN).compare(GT, INFINITY)), out, to + i);
    }
    return i;
  }

  static int fromFloat16(short[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - SHORTS.length(); i <= end; i += LANES) {
      IntVector bits = load(in, from + i);
      // With twice the bias, the top exponent becomes float32's own, so infinities survive the
      // scaling.
      FloatVector normal =
          bits.lanewise(LSHL, EXTRA_BITS)
              .and(0x7fff << EXTRA_BITS)
              .add(2 * REBIAS)
              .reinterpretAsFloats()
              .mul(0x1p-112f);
      // This is right for a subnormal, and too large for anything else.
      IntVector subnormal = normal.add(normal).sub(LEAST_NORMAL).reinterpretAsInts();
      EXACT_FLOAT
          .cast(normal.reinterpretAsInts().min(subnormal).or(bits.and(SIGN)).reinterpretAsFloats())
          .intoArray(out, to + i);
    }
    return i;
  }

  static int toFloat16(float[] in, int from, short[] out, int to, int length) {
    int i = 0;
    for (int end = length - SHORTS.length(); i <= end; i += LANES) {
      IntVector signed = FloatVector.fromArray(FLOATS, in, from + i).reinterpretAsInts();
      IntVector bits = signed.and(~SIGN);
      IntVector size = bits.min(TOO_LARGE_BITS);
      // The last place of this power of two is the result's, so adding it rounds, and leaves the
      // fraction in the low bits.
      IntVector rounder = size.and(INFINITY).max(LEAST_NORMAL_BITS).add(EXTRA_BITS << 23);
      IntVector fraction =
          size.reinterpretAsFloats()
              .add(rounder.reinterpretAsFloats())
              .reinterpretAsInts()
              .sub(rounder);
      IntVector narrow =
          fraction
              .add(rounder.sub(ROUNDER_BITS).lanewise(LSHR, EXTRA_BITS))
              .blend(FLOAT16_NAN, bits.compare(GT, INFINITY));
      store(narrow.or(signed.and(SIGN).lanewise(LSHR, 16)), out, to + i);
    }
    return i;
  }

  static int fromUint8(byte[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - BYTES.length(); i <= end; i += LANES) {
      IntVector values =
          (IntVector) ByteVector.fromArray(BYTES, in, from + i).convertShape(B2I, INTS, 0);
      EXACT_FLOAT
          .cast(
              values
                  .and(0xff)
                  .or(Float.floatToRawIntBits(INTEGER_ROUNDER))
                  .reinterpretAsFloats()
                  .sub(INTEGER_ROUNDER))
          .intoArray(out, to + i);
    }
    return i;
  }

  /** JDK 17 has no vector cast from float to int. This one stops at a NaN or a huge value. */
  static int toBytes(float[] in, int from, byte[] out, int to, int length) {
    int i = 0;
    for (int end = length - BYTES.length(); i <= end; i += LANES) {
      IntVector bits = FloatVector.fromArray(FLOATS, in, from + i).reinterpretAsInts();
      IntVector size = bits.and(~SIGN);
      if (size.compare(GE, Float.floatToRawIntBits(INTEGER_ROUNDER)).anyTrue()) {
        break;
      }
      EXACT_BYTE.cast(truncate(bits).convertShape(I2B, BYTES, 0)).intoArray(out, to + i);
    }
    return i;
  }

  static int toDoubles(float[] in, int from, double[] out, int to, int length) {
    int i = 0;
    for (int end = length - LANES; i <= end; i += DOUBLES.length()) {
      EXACT_DOUBLE
          .cast(FloatVector.fromArray(FLOATS, in, from + i).convertShape(F2D, DOUBLES, 0))
          .intoArray(out, to + i);
    }
    return i;
  }

  static int fromDoubles(double[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - LANES; i <= end; i += DOUBLES.length()) {
      EXACT_FLOAT
          .cast(DoubleVector.fromArray(DOUBLES, in, from + i).convertShape(D2F, FLOATS, 0))
          .intoArray(out, to + i);
    }
    return i;
  }

  static int fromInts(int[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - LANES; i <= end; i += LANES) {
      EXACT_FLOAT
          .cast(IntVector.fromArray(INTS, in, from + i).convertShape(I2F, FLOATS, 0))
          .intoArray(out, to + i);
    }
    return i;
  }

  static int fromBooleans(boolean[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - BYTES.length(); i <= end; i += LANES) {
      EXACT_FLOAT
          .cast(
              ((IntVector)
                      ByteVector.fromBooleanArray(BYTES, in, from + i).convertShape(B2I, INTS, 0))
                  .neg()
                  .and(Float.floatToRawIntBits(1))
                  .reinterpretAsFloats())
          .intoArray(out, to + i);
    }
    return i;
  }

  static int toBooleans(float[] in, int from, boolean[] out, int to, int length) {
    int i = 0;
    for (int end = length - BYTES.length(); i <= end; i += LANES) {
      IntVector size = FloatVector.fromArray(FLOATS, in, from + i).reinterpretAsInts().and(~SIGN);
      EXACT_BYTE.cast(size.min(1).convertShape(I2B, BYTES, 0)).intoBooleanArray(out, to + i);
    }
    return i;
  }

  /** Stops at the first value that is too large for {@link #truncate}. */
  static int toInts(float[] in, int from, int[] out, int to, int length) {
    int i = 0;
    for (int end = length - LANES; i <= end; i += LANES) {
      IntVector bits = FloatVector.fromArray(FLOATS, in, from + i).reinterpretAsInts();
      if (bits.and(~SIGN).compare(GE, Float.floatToRawIntBits(INTEGER_ROUNDER)).anyTrue()) {
        break;
      }
      EXACT_INT.cast(truncate(bits)).intoArray(out, to + i);
    }
    return i;
  }

  /** Reads backward from a position. */
  static int reverse(float[] in, int from, float[] out, int to, int length) {
    int i = 0;
    for (int end = length - LANES; i <= end; i += LANES) {
      EXACT_FLOAT
          .cast(FloatVector.fromArray(FLOATS, in, from - i - LANES + 1).rearrange(REVERSAL))
          .intoArray(out, to + i);
    }
    return i;
  }

  private static IntVector load(short[] in, int at) {
    return (IntVector) ShortVector.fromArray(SHORTS, in, at).convertShape(S2I, INTS, 0);
  }

  private static void store(IntVector values, short[] out, int at) {
    EXACT_SHORT.cast(values.convertShape(I2S, SHORTS, 0)).intoArray(out, at);
  }

  /** JDK 17 has no instruction for this cast, so it rounds by adding a large number. */
  private static IntVector truncate(IntVector bits) {
    IntVector size = bits.and(~SIGN);
    FloatVector nearest = size.reinterpretAsFloats().add(INTEGER_ROUNDER);
    // Each of these is -1 for true: that it was rounded up, and that it is negative.
    IntVector excess =
        size.sub(nearest.sub(INTEGER_ROUNDER).reinterpretAsInts()).lanewise(ASHR, 31);
    IntVector sign = bits.lanewise(ASHR, 31);
    return nearest
        .reinterpretAsInts()
        .sub(Float.floatToRawIntBits(INTEGER_ROUNDER))
        .add(excess)
        .lanewise(XOR, sign)
        .sub(sign);
  }
}
