package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.DEPTH;
import static dev.opsmith.aten.products.OperandBlock.PANEL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The sums of {@link OperandBlock#ROWS} rows by four vectors, kept in 20 of a processor's 32
 * registers.
 */
final class WideTile {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int LANES = FLOATS.length();

  private WideTile() {}

  /**
   * Sets a tile of the result to its addends plus the product of some rows of factors with the
   * columns of a block that start at {@code origin}. The factors' rows are {@link
   * OperandBlock#DEPTH} apart.
   */
  static void add(
      float[] factors,
      int depth,
      OperandBlock block,
      int origin,
      float[] addends,
      int first,
      int step,
      float[] out,
      int at,
      int stride) {
    float[] terms = block.array;
    int[] rows = block.rows;
    boolean isPacked = block.isPacked();
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector a0 = zero;
    FloatVector b0 = zero;
    FloatVector c0 = zero;
    FloatVector d0 = zero;
    FloatVector a1 = zero;
    FloatVector b1 = zero;
    FloatVector c1 = zero;
    FloatVector d1 = zero;
    FloatVector a2 = zero;
    FloatVector b2 = zero;
    FloatVector c2 = zero;
    FloatVector d2 = zero;
    FloatVector a3 = zero;
    FloatVector b3 = zero;
    FloatVector c3 = zero;
    FloatVector d3 = zero;
    FloatVector a4 = zero;
    FloatVector b4 = zero;
    FloatVector c4 = zero;
    FloatVector d4 = zero;

    for (int term = 0; term < depth; term++) {
      // C2 compiles a loop for each case. The linear index lets it move the bounds checks out.
      int from = origin + (isPacked ? term * PANEL : rows[term]);
      FloatVector a = FloatVector.fromArray(FLOATS, terms, from);
      FloatVector b = FloatVector.fromArray(FLOATS, terms, from + LANES);
      FloatVector c = FloatVector.fromArray(FLOATS, terms, from + 2 * LANES);
      FloatVector d = FloatVector.fromArray(FLOATS, terms, from + 3 * LANES);
      FloatVector factor = FloatVector.broadcast(FLOATS, factors[term]);
      a0 = factor.fma(a, a0);
      b0 = factor.fma(b, b0);
      c0 = factor.fma(c, c0);
      d0 = factor.fma(d, d0);
      factor = FloatVector.broadcast(FLOATS, factors[term + DEPTH]);
      a1 = factor.fma(a, a1);
      b1 = factor.fma(b, b1);
      c1 = factor.fma(c, c1);
      d1 = factor.fma(d, d1);
      factor = FloatVector.broadcast(FLOATS, factors[term + 2 * DEPTH]);
      a2 = factor.fma(a, a2);
      b2 = factor.fma(b, b2);
      c2 = factor.fma(c, c2);
      d2 = factor.fma(d, d2);
      factor = FloatVector.broadcast(FLOATS, factors[term + 3 * DEPTH]);
      a3 = factor.fma(a, a3);
      b3 = factor.fma(b, b3);
      c3 = factor.fma(c, c3);
      d3 = factor.fma(d, d3);
      factor = FloatVector.broadcast(FLOATS, factors[term + 4 * DEPTH]);
      a4 = factor.fma(a, a4);
      b4 = factor.fma(b, b4);
      c4 = factor.fma(c, c4);
      d4 = factor.fma(d, d4);
    }

    int row = at;
    int addend = first;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(a0)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(b0))
        .intoArray(out, row + LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 2 * LANES).add(c0))
        .intoArray(out, row + 2 * LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 3 * LANES).add(d0))
        .intoArray(out, row + 3 * LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(a1)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(b1))
        .intoArray(out, row + LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 2 * LANES).add(c1))
        .intoArray(out, row + 2 * LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 3 * LANES).add(d1))
        .intoArray(out, row + 3 * LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(a2)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(b2))
        .intoArray(out, row + LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 2 * LANES).add(c2))
        .intoArray(out, row + 2 * LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 3 * LANES).add(d2))
        .intoArray(out, row + 3 * LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(a3)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(b3))
        .intoArray(out, row + LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 2 * LANES).add(c3))
        .intoArray(out, row + 2 * LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 3 * LANES).add(d3))
        .intoArray(out, row + 3 * LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(a4)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(b4))
        .intoArray(out, row + LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 2 * LANES).add(c4))
        .intoArray(out, row + 2 * LANES);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + 3 * LANES).add(d4))
        .intoArray(out, row + 3 * LANES);
  }
}
