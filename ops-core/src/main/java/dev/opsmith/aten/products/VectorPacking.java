package dev.opsmith.aten.products;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop with which an {@link OperandBlock} packs itself. */
final class VectorPacking {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int LANES = FLOATS.length();

  private VectorPacking() {}

  /** Packs rows that lie anywhere. The width is a whole number of narrow tiles. */
  static int gather(
      float[] array,
      int origin,
      int[] rows,
      int depth,
      int width,
      int panel,
      float[] packed,
      int to) {
    for (int column = 0; column < width; column += panel) {
      int count = Math.min(panel, width - column);
      for (int row = 0; row < depth; row++) {
        int source = origin + rows[row] + column;
        int target = to + column * depth + row * panel;
        EXACT_FLOAT.cast(FloatVector.fromArray(FLOATS, array, source)).intoArray(packed, target);
        EXACT_FLOAT
            .cast(FloatVector.fromArray(FLOATS, array, source + LANES))
            .intoArray(packed, target + LANES);
        if (count > 2 * LANES) {
          EXACT_FLOAT
              .cast(FloatVector.fromArray(FLOATS, array, source + 2 * LANES))
              .intoArray(packed, target + 2 * LANES);
          EXACT_FLOAT
              .cast(FloatVector.fromArray(FLOATS, array, source + 3 * LANES))
              .intoArray(packed, target + 3 * LANES);
        }
      }
    }
    return width;
  }
}
