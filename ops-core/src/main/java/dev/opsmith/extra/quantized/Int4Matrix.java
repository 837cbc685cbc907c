package dev.opsmith.extra.quantized;

import dev.opsmith.Tensor;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Vectors;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * A weight of four-bit integers, in tiles of 32 outputs by 32 inputs. A tile is nine lines of 32
 * shorts, which have the outputs in the order 0, 16, 1, 17 and so on. Each of the first eight lines
 * holds four inputs, as {@code 0x888 + q0 + 16 q1 + 256 q2 + 4096 q3} with each q from -8 to 7. The
 * ninth holds the scales, as bfloat16.
 */
final class Int4Matrix implements QuantizedMatrix {
  static final int SIDE = 32;
  static final int HALF = SIDE / 2;
  static final int LINES = 8;
  static final int TILE = (LINES + 1) * SIDE;
  static final int OFFSETS = 0x888;

  /**
   * A group of the left operand becomes a factor for each input, and a value for the sums to start
   * from.
   */
  static final int FACTORS = SIDE + 1;

  private static final int LARGEST_FACTOR = 127;

  private final short[] tiles;
  private final int origin;
  private final int groups;
  private final int depth;

  Int4Matrix(Tensor weight, int depth) {
    Tensor dense = weight.isContiguous() ? weight : weight.contiguous();
    this.tiles = dense.storage().shortElements();
    this.origin = (int) dense.storageOffset();
    this.groups = (int) dense.size(1);
    this.depth = depth;
  }

  /** Returns where in a line an output is. */
  static int placeOf(int output) {
    return output % HALF * 2 + output % SIDE / HALF;
  }

  /** Rounds each group of the rows to int8, so that 32 products sum exactly in a short. */
  @Override
  public Supplier<RowProduct> times(float[] left, int at, int rows) {
    int[] factors = Scratch.DEALT.ints(rows * groups * FACTORS);
    float[] scales = Scratch.DEALT.floats(rows * groups);
    for (int i = 0; i < rows * groups; i++) {
      int start = i % groups * SIDE;
      // The sums end up in the upper half of an int.
      scales[i] =
          0x1p-16f
              * round(
                  left,
                  at + i / groups * depth + start,
                  Math.min(SIDE, depth - start),
                  factors,
                  i * FACTORS);
    }
    return () ->
        new RowProduct() {
          private final int[] whole = Scratch.LANES.ints(STRIP / 2 * groups);
          private final IntSupplier scaling = this::scaleSums;

          private int scaleSums() {
            return VectorQuantized.int4Sums(
                whole, scales, row * groups, groups, tiles, tileAt(0, firstColumn), width, sums);
          }

          @Override
          public int getAsInt() {
            return VectorQuantized.int4Products(
                factors, row * groups, groups, tiles, tileAt(0, firstColumn), width, whole);
          }

          @Override
          void compute() {
            if (Vectors.isEnabled()) {
              Vectors.isolate(this);
              Vectors.isolate(scaling);
            } else {
              scalarSums(factors, scales, row * groups, tileAt(0, firstColumn), width, sums);
            }
          }
        };
  }

  @Override
  public void unpack(int firstTerm, int terms, int firstColumn, int width, float[] block) {
    for (int column = 0; column < width; column += SIDE) {
      for (int term = 0; term < terms; term += SIDE) {
        unpackTile(tileAt(firstTerm + term, firstColumn + column), block, term * STRIP + column);
      }
    }
  }

  private void unpackTile(int tile, float[] block, int at) {
    if (Vectors.isEnabled()) {
      Vectors.isolate(() -> VectorQuantized.unpackInt4(tiles, tile, block, at));
      return;
    }
    for (int term = 0; term < SIDE; term++) {
      for (int i = 0; i < SIDE; i++) {
        block[at + term * STRIP + i] = element(tile, term, i);
      }
    }
  }

  /** Converts all the terms of one output. */
  void unpackOutput(int output, float[] row) {
    for (int term = 0; term < depth; term++) {
      row[term] = element(tileAt(term, output), term % SIDE, output);
    }
  }

  private float element(int tile, int term, int output) {
    int word = tiles[tile + term / 4 * SIDE + placeOf(output)] ^ OFFSETS;
    return ((word << (28 - 4 * (term % 4))) >> 28) * scaleOf(tile, output);
  }

  private int tileAt(int term, int column) {
    return origin + (column / SIDE * groups + term / SIDE) * TILE;
  }

  private float scaleOf(int tile, int output) {
    return Float.intBitsToFloat(tiles[tile + LINES * SIDE + placeOf(output)] << 16);
  }

  /**
   * Returns the group's scale. The loops shift a short but never mask it, so each product also has
   * 16 times the next input's weight in it. The next factor takes that away again, which is exact
   * in wrapping arithmetic.
   */
  private static float round(float[] left, int from, int count, int[] factors, int to) {
    int largestBits = 0;
    for (int i = 0; i < count; i++) {
      largestBits =
          Math.max(largestBits, Float.floatToRawIntBits(left[from + i]) & Integer.MAX_VALUE);
    }
    float scale = Math.max(Float.intBitsToFloat(largestBits) / LARGEST_FACTOR, Float.MIN_NORMAL);
    float inverse = 1 / scale;
    int start = 0;
    for (int i = 0, previous = 0; i < SIDE; i++) {
      int rounded = i < count ? (int) Math.rint(left[from + i] * inverse) : 0;
      factors[to + i] = twice(rounded - 16 * previous);
      previous = i % 4 == 3 ? 0 : rounded;
      start -= 8 * previous;
    }
    factors[to + SIDE] = twice(start);
    return scale;
  }

  /** A processor spreads an int from memory over a vector faster than a short. */
  private static int twice(int value) {
    return (value & 0xffff) | (value << 16);
  }

  private void scalarSums(
      int[] factors, float[] scales, int firstGroup, int first, int width, float[] sums) {
    for (int i = 0; i < width; i++) {
      float total = 0;
      for (int group = 0; group < groups; group++) {
        int tile = first + (i / SIDE * groups + group) * TILE;
        int at = (firstGroup + group) * FACTORS;
        int sum = factors[at + SIDE];
        for (int term = 0; term < SIDE; term++) {
          sum +=
              (tiles[tile + term / 4 * SIDE + placeOf(i)] >> (4 * (term % 4))) * factors[at + term];
        }
        total = Vectors.fma((sum << 16) * scales[firstGroup + group], scaleOf(tile, i), total);
      }
      sums[i] = total;
    }
  }
}
