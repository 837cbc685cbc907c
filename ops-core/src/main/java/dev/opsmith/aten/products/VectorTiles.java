package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.Block.DEPTH;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The inner loops of {@link FloatProduct}, with the sums of its scalar loop bit for bit. */
final class VectorTiles {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  /** With a sixth, C2 spills a sum out of AVX2's sixteen registers, and the speed halves. */
  static final int ROWS = 5;

  private VectorTiles() {}

  static int columns() {
    return 2 * LANES;
  }

  /** Adds to a tile of {@link #ROWS} by {@link #columns}. The factors' rows are DEPTH apart. */
  static void tile(
      float[] factors,
      int depth,
      float[] terms,
      int origin,
      int[] rows,
      float[] out,
      int at,
      int stride) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector left0 = zero;
    FloatVector right0 = zero;
    FloatVector left1 = zero;
    FloatVector right1 = zero;
    FloatVector left2 = zero;
    FloatVector right2 = zero;
    FloatVector left3 = zero;
    FloatVector right3 = zero;
    FloatVector left4 = zero;
    FloatVector right4 = zero;

    for (int term = 0; term < depth; term++) {
      int from = origin + rows[term];
      FloatVector left = FloatVector.fromArray(FLOATS, terms, from);
      FloatVector right = FloatVector.fromArray(FLOATS, terms, from + LANES);
      FloatVector factor = FloatVector.broadcast(FLOATS, factors[term]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(FLOATS, factors[DEPTH + term]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(FLOATS, factors[2 * DEPTH + term]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(FLOATS, factors[3 * DEPTH + term]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
      factor = FloatVector.broadcast(FLOATS, factors[4 * DEPTH + term]);
      left4 = factor.fma(left, left4);
      right4 = factor.fma(right, right4);
    }
    int row = at;
    left0.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    right0.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    row += stride;
    left1.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    right1.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    row += stride;
    left2.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    right2.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    row += stride;
    left3.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    right3.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    row += stride;
    left4.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    right4.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
  }

  /** Adds four terms to each of the first sums, and returns how many those are. */
  static int addFour(
      float[] factors, int term, float[] terms, int origin, int[] rows, float[] sums, int width) {
    FloatVector factor0 = FloatVector.broadcast(FLOATS, factors[term]);
    FloatVector factor1 = FloatVector.broadcast(FLOATS, factors[term + 1]);
    FloatVector factor2 = FloatVector.broadcast(FLOATS, factors[term + 2]);
    FloatVector factor3 = FloatVector.broadcast(FLOATS, factors[term + 3]);
    int row0 = origin + rows[term];
    int row1 = origin + rows[term + 1];
    int row2 = origin + rows[term + 2];
    int row3 = origin + rows[term + 3];
    int end = FLOATS.loopBound(width);
    for (int i = 0; i < end; i += LANES) {
      FloatVector sum = FloatVector.fromArray(FLOATS, sums, i);
      sum = FloatVector.fromArray(FLOATS, terms, row0 + i).fma(factor0, sum);
      sum = FloatVector.fromArray(FLOATS, terms, row1 + i).fma(factor1, sum);
      sum = FloatVector.fromArray(FLOATS, terms, row2 + i).fma(factor2, sum);
      FloatVector.fromArray(FLOATS, terms, row3 + i).fma(factor3, sum).intoArray(sums, i);
    }
    return end;
  }

  /** Packs the whole panels of some rows, and returns how many columns those are. */
  static int pack(
      float[] array, int from, int rowStride, int depth, int width, float[] packed, int to) {
    int end = width - width % columns();
    for (int row = 0; row < depth; row++) {
      int source = from + row * rowStride;
      int target = to + row * columns();
      for (int column = 0; column < end; column += 2 * LANES) {
        FloatVector.fromArray(FLOATS, array, source + column)
            .intoArray(packed, target + column * depth);
        FloatVector.fromArray(FLOATS, array, source + column + LANES)
            .intoArray(packed, target + column * depth + LANES);
      }
    }
    return end;
  }
}
