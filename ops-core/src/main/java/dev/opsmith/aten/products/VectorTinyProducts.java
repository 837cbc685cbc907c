package dev.opsmith.aten.products;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of {@link TinyProducts}. */
final class VectorTinyProducts {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  static final int LANES = FLOATS.length();

  private VectorTinyProducts() {}

  /**
   * Multiplies one pair of row-major matrices, four rows at a time. A row's last vector runs on
   * into the next row, which is written later. So it also reads and writes up to a vector past the
   * end of {@code b} and of the result.
   */
  static int multiply(
      float[] a,
      int aAt,
      float[] b,
      int bAt,
      float[] out,
      int to,
      int rows,
      int depth,
      int columns) {
    for (int row = 0; row < rows; row += 4) {
      // Past the last row, that one is computed again.
      int second = Math.min(row + 1, rows - 1);
      int third = Math.min(row + 2, rows - 1);
      int fourth = Math.min(row + 3, rows - 1);
      for (int column = (columns - 1) / LANES * LANES; column >= 0; column -= LANES) {
        FloatVector w = FloatVector.zero(FLOATS);
        FloatVector x = w;
        FloatVector y = w;
        FloatVector z = w;
        for (int term = 0; term < depth; term++) {
          FloatVector terms = FloatVector.fromArray(FLOATS, b, bAt + term * columns + column);
          w = terms.fma(FloatVector.broadcast(FLOATS, a[aAt + row * depth + term]), w);
          x = terms.fma(FloatVector.broadcast(FLOATS, a[aAt + second * depth + term]), x);
          y = terms.fma(FloatVector.broadcast(FLOATS, a[aAt + third * depth + term]), y);
          z = terms.fma(FloatVector.broadcast(FLOATS, a[aAt + fourth * depth + term]), z);
        }
        EXACT_FLOAT.cast(w).intoArray(out, to + row * columns + column);
        EXACT_FLOAT.cast(x).intoArray(out, to + second * columns + column);
        EXACT_FLOAT.cast(y).intoArray(out, to + third * columns + column);
        EXACT_FLOAT.cast(z).intoArray(out, to + fourth * columns + column);
      }
    }
    return rows;
  }
}
