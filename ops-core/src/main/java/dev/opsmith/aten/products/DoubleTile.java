package dev.opsmith.aten.products;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Four rows by two vectors of a float64 product, which stay in registers. It rounds each product,
 * as the scalar loop does.
 */
final class DoubleTile {
  static final int ROWS = 4;
  static final int DEPTH = 128;

  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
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
    exact(a0).intoArray(out, at);
    exact(b0).intoArray(out, at + LANES);
    exact(a1).intoArray(out, at + pitch);
    exact(b1).intoArray(out, at + pitch + LANES);
    exact(a2).intoArray(out, at + 2 * pitch);
    exact(b2).intoArray(out, at + 2 * pitch + LANES);
    exact(a3).intoArray(out, at + 3 * pitch);
    exact(b3).intoArray(out, at + 3 * pitch + LANES);
    return depth;
  }

  /**
   * Without the cast, JDK 17 takes the class from a type profile that the whole JVM shares, and may
   * allocate.
   */
  private static DoubleVector exact(DoubleVector sums) {
    return (DoubleVector) DOUBLES.vectorType().cast(sums);
  }
}
