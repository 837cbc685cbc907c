package dev.opsmith.extra.quantized;

import static dev.opsmith.extra.quantized.Int4Matrix.FACTORS;
import static dev.opsmith.extra.quantized.Int4Matrix.HALF;
import static dev.opsmith.extra.quantized.Int4Matrix.LINES;
import static dev.opsmith.extra.quantized.Int4Matrix.SIDE;
import static dev.opsmith.extra.quantized.Int4Matrix.TILE;
import static dev.opsmith.extra.quantized.Int8Matrix.LANES;
import static dev.opsmith.extra.quantized.QuantizedMatrix.STRIP;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops of {@link Int8Matrix} and {@link Int4Matrix}. They read narrow elements as ints,
 * so that all vectors have one width.
 */
final class VectorQuantized {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final Class<? extends IntVector> EXACT_INT =
      INTS.vectorType().asSubclass(IntVector.class);

  private static final int WIDTH = FLOATS.length();

  /** A pass takes two vectors, unless one covers a cache line. */
  private static final boolean HAS_TWO = WIDTH < LANES;

  private static final int TOP_BYTE = 0xff000000;
  private static final int TOP_SHORT = 0xffff0000;

  private VectorQuantized() {}

  /**
   * Keeps two vectors going. If one covers a cache line, the other is from a distant row, since two
   * streams get more out of the memory.
   */
  static int int8Lanes(
      float[] dealt,
      int at,
      int terms,
      byte[] weights,
      int first,
      int stride,
      int width,
      float[] lanes) {
    int across = HAS_TWO ? WIDTH : 0;
    int down = HAS_TWO ? 0 : width / 2;
    int ahead = down * stride + 4 * across;
    for (int i = 0; i + down < width; i++) {
      for (int lane = 0; lane < LANES; lane += 2 * WIDTH) {
        int from = first + i * stride + 4 * lane;
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = even;
        FloatVector nextEven = even;
        FloatVector nextOdd = even;
        for (int step = 0; step < terms; step += Int8Matrix.STEP) {
          int x = at + lane + step;
          IntVector words = ByteVector.fromArray(BYTES, weights, from + step).reinterpretAsInts();
          even = toFloats(words.lanewise(LSHL, 24)).fma(load(dealt, x), even);
          odd = toFloats(words.lanewise(LSHL, 16).and(TOP_BYTE)).fma(load(dealt, x + LANES), odd);
          even =
              toFloats(words.lanewise(LSHL, 8).and(TOP_BYTE)).fma(load(dealt, x + 2 * LANES), even);
          odd = toFloats(words.and(TOP_BYTE)).fma(load(dealt, x + 3 * LANES), odd);
          x += across;
          words = ByteVector.fromArray(BYTES, weights, from + step + ahead).reinterpretAsInts();
          nextEven = toFloats(words.lanewise(LSHL, 24)).fma(load(dealt, x), nextEven);
          nextOdd =
              toFloats(words.lanewise(LSHL, 16).and(TOP_BYTE)).fma(load(dealt, x + LANES), nextOdd);
          nextEven =
              toFloats(words.lanewise(LSHL, 8).and(TOP_BYTE))
                  .fma(load(dealt, x + 2 * LANES), nextEven);
          nextOdd = toFloats(words.and(TOP_BYTE)).fma(load(dealt, x + 3 * LANES), nextOdd);
        }
        EXACT_FLOAT.cast(even.add(odd)).intoArray(lanes, i * LANES + lane);
        EXACT_FLOAT
            .cast(nextEven.add(nextOdd))
            .intoArray(lanes, (i + down) * LANES + lane + across);
      }
    }
    return width;
  }

  /**
   * Leaves each tile's sums as pairs of shorts. Scaling them here too would exhaust C2's budget for
   * inlining.
   */
  static int int4Products(
      int[] factors, int firstGroup, int groups, short[] tiles, int first, int width, int[] whole) {
    for (int tile = 0, end = (width + SIDE - 1) / SIDE * groups, group = 0;
        tile < end;
        tile++, group = group + 1 == groups ? 0 : group + 1) {
      int at = (firstGroup + group) * FACTORS;
      for (int lane = 0; lane < HALF; lane += 2 * WIDTH) {
        int from = first + tile * TILE + 2 * lane;
        ShortVector sum = spread(factors[at + SIDE]);
        ShortVector nextSum = sum;
        for (int line = 0; line < LINES; line++) {
          ShortVector words = ShortVector.fromArray(SHORTS, tiles, from + line * SIDE);
          ShortVector a = spread(factors[at + 4 * line]);
          ShortVector b = spread(factors[at + 4 * line + 1]);
          ShortVector c = spread(factors[at + 4 * line + 2]);
          ShortVector d = spread(factors[at + 4 * line + 3]);
          sum =
              sum.add(words.mul(a))
                  .add(words.lanewise(ASHR, 4).mul(b))
                  .add(words.lanewise(ASHR, 8).mul(c))
                  .add(words.lanewise(ASHR, 12).mul(d));
          if (HAS_TWO) {
            words = ShortVector.fromArray(SHORTS, tiles, from + line * SIDE + 2 * WIDTH);
            nextSum =
                nextSum
                    .add(words.mul(a))
                    .add(words.lanewise(ASHR, 4).mul(b))
                    .add(words.lanewise(ASHR, 8).mul(c))
                    .add(words.lanewise(ASHR, 12).mul(d));
          }
        }
        EXACT_INT.cast(sum.reinterpretAsInts()).intoArray(whole, tile * HALF + lane);
        if (HAS_TWO) {
          EXACT_INT.cast(nextSum.reinterpretAsInts()).intoArray(whole, tile * HALF + lane + WIDTH);
        }
      }
    }
    return width;
  }

  static int int4Sums(
      int[] whole,
      float[] scales,
      int firstGroup,
      int groups,
      short[] tiles,
      int first,
      int width,
      float[] sums) {
    for (int column = 0; column < width; column += SIDE) {
      for (int lane = 0; lane < HALF; lane += WIDTH) {
        FloatVector low = FloatVector.zero(FLOATS);
        FloatVector high = low;
        for (int group = 0; group < groups; group++) {
          int tile = column / SIDE * groups + group;
          IntVector pairs = IntVector.fromArray(INTS, whole, tile * HALF + lane);
          IntVector own =
              ShortVector.fromArray(SHORTS, tiles, first + tile * TILE + LINES * SIDE + 2 * lane)
                  .reinterpretAsInts();
          FloatVector scale = FloatVector.broadcast(FLOATS, scales[firstGroup + group]);
          low =
              toFloats(pairs.lanewise(LSHL, 16))
                  .mul(scale)
                  .fma(own.lanewise(LSHL, 16).reinterpretAsFloats(), low);
          high =
              toFloats(pairs.and(TOP_SHORT))
                  .mul(scale)
                  .fma(own.and(TOP_SHORT).reinterpretAsFloats(), high);
        }
        EXACT_FLOAT.cast(low).intoArray(sums, column + lane);
        EXACT_FLOAT.cast(high).intoArray(sums, column + HALF + lane);
      }
    }
    return width;
  }

  static int unpackInt4(short[] tiles, int tile, float[] block, int at) {
    for (int lane = 0; lane < HALF; lane += WIDTH) {
      IntVector scales =
          ShortVector.fromArray(SHORTS, tiles, tile + LINES * SIDE + 2 * lane).reinterpretAsInts();
      FloatVector low = scales.lanewise(LSHL, 16).reinterpretAsFloats();
      FloatVector high = scales.and(TOP_SHORT).reinterpretAsFloats();
      for (int term = 0; term < SIDE; term++) {
        IntVector words =
            ShortVector.fromArray(SHORTS, tiles, tile + (term >> 2) * SIDE + 2 * lane)
                .reinterpretAsInts()
                .lanewise(XOR, Int4Matrix.OFFSETS * 0x10001)
                .lanewise(LSHL, 12 - 4 * (term & 3));
        EXACT_FLOAT
            .cast(toFloats(words.lanewise(LSHL, 16).lanewise(ASHR, 28)).mul(low))
            .intoArray(block, at + term * STRIP + lane);
        EXACT_FLOAT
            .cast(toFloats(words.lanewise(ASHR, 28)).mul(high))
            .intoArray(block, at + term * STRIP + HALF + lane);
      }
    }
    return SIDE;
  }

  private static FloatVector load(float[] array, int at) {
    return FloatVector.fromArray(FLOATS, array, at);
  }

  private static FloatVector toFloats(IntVector ints) {
    return (FloatVector) ints.convertShape(I2F, FLOATS, 0);
  }

  private static ShortVector spread(int pair) {
    return IntVector.broadcast(INTS, pair).reinterpretAsShorts();
  }
}
