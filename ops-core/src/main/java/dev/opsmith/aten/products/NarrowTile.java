package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.DEPTH;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The sums of {@link OperandBlock#ROWS} rows by two vectors, kept in registers. This is the whole
 * tile on a processor with 16 registers. With 32, it serves where only half a panel is left.
 *
 * <p>C2 uses 15 registers for this loop. With one more vector alive in it, some compilations spill,
 * and run at half the speed.
 */
final class NarrowTile {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int LANES = FLOATS.length();

  private NarrowTile() {}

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
      // An index that is linear in the term would let C2 unroll the loop, and then it spills sums.
      int from = origin + rows[term];
      FloatVector left = FloatVector.fromArray(FLOATS, terms, from);
      FloatVector right = FloatVector.fromArray(FLOATS, terms, from + LANES);
      FloatVector factor = FloatVector.broadcast(FLOATS, factors[term]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(FLOATS, factors[term + DEPTH]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(FLOATS, factors[term + 2 * DEPTH]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(FLOATS, factors[term + 3 * DEPTH]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
      factor = FloatVector.broadcast(FLOATS, factors[term + 4 * DEPTH]);
      left4 = factor.fma(left, left4);
      right4 = factor.fma(right, right4);
    }

    int row = at;
    int addend = first;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(left0)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(right0))
        .intoArray(out, row + LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(left1)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(right1))
        .intoArray(out, row + LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(left2)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(right2))
        .intoArray(out, row + LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(left3)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(right3))
        .intoArray(out, row + LANES);
    row += stride;
    addend += step;
    EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, addends, addend).add(left4)).intoArray(out, row);
    EXACT_FLOAT
        .cast(FloatVector.fromArray(FLOATS, addends, addend + LANES).add(right4))
        .intoArray(out, row + LANES);
  }
}
