package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.PANEL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link FloatProduct} that work along a row. */
final class VectorRows {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int LANES = FLOATS.length();

  private VectorRows() {}

  /**
   * Adds the terms to each of the first sums, four at a time, and returns how many sums those are.
   * It leaves the last few terms.
   */
  static int addInFours(
      float[] factors, int depth, float[] terms, int origin, int[] rows, float[] sums, int width) {
    int end = FLOATS.loopBound(width);
    for (int term = 0; term + 4 <= depth; term += 4) {
      FloatVector factor0 = FloatVector.broadcast(FLOATS, factors[term]);
      FloatVector factor1 = FloatVector.broadcast(FLOATS, factors[term + 1]);
      FloatVector factor2 = FloatVector.broadcast(FLOATS, factors[term + 2]);
      FloatVector factor3 = FloatVector.broadcast(FLOATS, factors[term + 3]);
      int row0 = origin + rows[term];
      int row1 = origin + rows[term + 1];
      int row2 = origin + rows[term + 2];
      int row3 = origin + rows[term + 3];
      for (int i = 0; i < end; i += LANES) {
        FloatVector sum = FloatVector.fromArray(FLOATS, sums, i);
        sum = FloatVector.fromArray(FLOATS, terms, row0 + i).fma(factor0, sum);
        sum = FloatVector.fromArray(FLOATS, terms, row1 + i).fma(factor1, sum);
        sum = FloatVector.fromArray(FLOATS, terms, row2 + i).fma(factor2, sum);
        EXACT_FLOAT
            .cast(FloatVector.fromArray(FLOATS, terms, row3 + i).fma(factor3, sum))
            .intoArray(sums, i);
      }
    }
    return end;
  }

  /**
   * Sets the sums of one row with a packed block, four vectors at a time. The sums have room for
   * whole panels.
   */
  static int sumPacked(
      float[] factors,
      int depth,
      float[] terms,
      int origin,
      int panelStep,
      float[] sums,
      int width) {
    int half = 2 * LANES;
    for (int column = 0; column < width; column += 2 * half) {
      // With no columns left for the second half, it repeats the first.
      int other = column + half < width ? column + half : column;
      int left = origin + column / PANEL * panelStep + column % PANEL;
      int right = origin + other / PANEL * panelStep + other % PANEL;
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int term = 0; term < depth; term++) {
        FloatVector factor = FloatVector.broadcast(FLOATS, factors[term]);
        a = factor.fma(FloatVector.fromArray(FLOATS, terms, left + term * PANEL), a);
        b = factor.fma(FloatVector.fromArray(FLOATS, terms, left + term * PANEL + LANES), b);
        c = factor.fma(FloatVector.fromArray(FLOATS, terms, right + term * PANEL), c);
        d = factor.fma(FloatVector.fromArray(FLOATS, terms, right + term * PANEL + LANES), d);
      }
      EXACT_FLOAT.cast(a).intoArray(sums, column);
      EXACT_FLOAT.cast(b).intoArray(sums, column + LANES);
      EXACT_FLOAT.cast(c).intoArray(sums, other);
      EXACT_FLOAT.cast(d).intoArray(sums, other + LANES);
    }
    return width;
  }

  /** Packs the whole panels of some rows, and returns how many columns those are. */
  static int pack(
      float[] array, int from, int rowStride, int depth, int width, float[] packed, int to) {
    int end = width - width % PANEL;
    for (int row = 0; row < depth; row++) {
      int source = from + row * rowStride;
      int target = to + row * PANEL;
      for (int column = 0; column < end; column += PANEL) {
        for (int i = 0; i < PANEL; i += LANES) {
          EXACT_FLOAT
              .cast(FloatVector.fromArray(FLOATS, array, source + column + i))
              .intoArray(packed, target + column * depth + i);
        }
      }
    }
    return end;
  }
}
