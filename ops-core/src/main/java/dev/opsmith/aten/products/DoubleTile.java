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
      a0 = a0.add(factor.mul(a));
      b0 = b0.add(factor.mul(b));
      factor = DoubleVector.broadcast(DOUBLES, factors[term + DEPTH]);
      a1 = a1.add(factor.mul(a));
      b1 = b1.add(factor.mul(b));
      factor = DoubleVector.broadcast(DOUBLES, factors[term + 2 * DEPTH]);
      a2 = a2.add(factor.mul(a));
      b2 = b2.add(factor.mul(b));
      factor = DoubleVector.broadcast(DOUBLES, factors[term + 3 * DEPTH]);
      a3 = a3.add(factor.mul(a));
      b3 = b3.add(factor.mul(b));
    }
    a0.intoArray(out, at);
    b0.intoArray(out, at + LANES);
    a1.intoArray(out, at + pitch);
    b1.intoArray(out, at + pitch + LANES);
    a2.intoArray(out, at + 2 * pitch);
    b2.intoArray(out, at + 2 * pitch + LANES);
    a3.intoArray(out, at + 3 * pitch);
    b3.intoArray(out, at + 3 * pitch + LANES);
    return depth;
  }
}
