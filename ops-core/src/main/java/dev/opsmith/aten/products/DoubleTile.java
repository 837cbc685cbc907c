package dev.opsmith.aten.products;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Four rows by two vectors of a float64 product, which stay in registers. It rounds each product,
 * as the scalar loop does.
 */
final class DoubleTile {
  static final int ROWS = 4;
  static final int DEPTH = 96;

  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends DoubleVector> EXACT_DOUBLE =
      DOUBLES.vectorType().asSubclass(DoubleVector.class);

  private static final int LANES = DOUBLES.length();

  static final int COLUMNS = 2 * LANES;

  private DoubleTile() {}

  /** Takes the factors row by row, and the terms of the tile's columns term by term. */
  static int add(
      double[] factors, int depth, double[] terms, int origin, double[] out, int at, int pitch) {
    DoubleVector a0 = DoubleVector.fromArray(DOUBLES, out, at);
    DoubleVector b0 = DoubleVector.fromArray(DOUBLES, out, at + LANES);
    DoubleVector a1 = DoubleVector.fromArray(DOUBLES, out, at + pitch);
    DoubleVector b1 = DoubleVector.fromArray(DOUBLES, out, at + pitch + LANES);
    DoubleVector a2 = DoubleVector.fromArray(DOUBLES, out, at + 2 * pitch);
    DoubleVector b2 = DoubleVector.fromArray(DOUBLES, out, at + 2 * pitch + LANES);
    DoubleVector a3 = DoubleVector.fromArray(DOUBLES, out, at + 3 * pitch);
    DoubleVector b3 = DoubleVector.fromArray(DOUBLES, out, at + 3 * pitch + LANES);
    for (int term = 0; term < depth; term++) {
      DoubleVector a = DoubleVector.fromArray(DOUBLES, terms, origin + term * COLUMNS);
      DoubleVector b = DoubleVector.fromArray(DOUBLES, terms, origin + term * COLUMNS + LANES);
      DoubleVector factor = DoubleVector.broadcast(DOUBLES, factors[term]);
      a0 = factor.mul(a).add(a0);
      b0 = factor.mul(b).add(b0);
      factor = DoubleVector.broadcast(DOUBLES, factors[term + DEPTH]);
      a1 = factor.mul(a).add(a1);
      b1 = factor.mul(b).add(b1);
      factor = DoubleVector.broadcast(DOUBLES, factors[term + 2 * DEPTH]);
      a2 = factor.mul(a).add(a2);
      b2 = factor.mul(b).add(b2);
      factor = DoubleVector.broadcast(DOUBLES, factors[term + 3 * DEPTH]);
      a3 = factor.mul(a).add(a3);
      b3 = factor.mul(b).add(b3);
    }
    EXACT_DOUBLE.cast(a0).intoArray(out, at);
    EXACT_DOUBLE.cast(b0).intoArray(out, at + LANES);
    EXACT_DOUBLE.cast(a1).intoArray(out, at + pitch);
    EXACT_DOUBLE.cast(b1).intoArray(out, at + pitch + LANES);
    EXACT_DOUBLE.cast(a2).intoArray(out, at + 2 * pitch);
    EXACT_DOUBLE.cast(b2).intoArray(out, at + 2 * pitch + LANES);
    EXACT_DOUBLE.cast(a3).intoArray(out, at + 3 * pitch);
    EXACT_DOUBLE.cast(b3).intoArray(out, at + 3 * pitch + LANES);
    return depth;
  }
}
