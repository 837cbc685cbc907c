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
  private static final int LANES = FLOATS.length();

  private WideTile() {}

  /**
   * Adds the product of some rows of factors with the columns of a block that start at {@code
   * origin}. The factors' rows are {@link OperandBlock#DEPTH} apart.
   */
  static void add(
      float[] factors, int depth, OperandBlock block, int origin, float[] out, int at, int stride) {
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
    a0.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    b0.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    c0.add(FloatVector.fromArray(FLOATS, out, row + 2 * LANES)).intoArray(out, row + 2 * LANES);
    d0.add(FloatVector.fromArray(FLOATS, out, row + 3 * LANES)).intoArray(out, row + 3 * LANES);
    row += stride;
    a1.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    b1.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    c1.add(FloatVector.fromArray(FLOATS, out, row + 2 * LANES)).intoArray(out, row + 2 * LANES);
    d1.add(FloatVector.fromArray(FLOATS, out, row + 3 * LANES)).intoArray(out, row + 3 * LANES);
    row += stride;
    a2.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    b2.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    c2.add(FloatVector.fromArray(FLOATS, out, row + 2 * LANES)).intoArray(out, row + 2 * LANES);
    d2.add(FloatVector.fromArray(FLOATS, out, row + 3 * LANES)).intoArray(out, row + 3 * LANES);
    row += stride;
    a3.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    b3.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    c3.add(FloatVector.fromArray(FLOATS, out, row + 2 * LANES)).intoArray(out, row + 2 * LANES);
    d3.add(FloatVector.fromArray(FLOATS, out, row + 3 * LANES)).intoArray(out, row + 3 * LANES);
    row += stride;
    a4.add(FloatVector.fromArray(FLOATS, out, row)).intoArray(out, row);
    b4.add(FloatVector.fromArray(FLOATS, out, row + LANES)).intoArray(out, row + LANES);
    c4.add(FloatVector.fromArray(FLOATS, out, row + 2 * LANES)).intoArray(out, row + 2 * LANES);
    d4.add(FloatVector.fromArray(FLOATS, out, row + 3 * LANES)).intoArray(out, row + 3 * LANES);
  }
}
