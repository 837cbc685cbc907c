package dev.opsmith.aten.products;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of a depthwise convolution. */
final class VectorTaps {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int LANES = FLOATS.length();

  private VectorTaps() {}

  /**
   * Sets each sum to the bias plus the weighted terms at some distances from it, and returns how
   * many it set.
   */
  static int apply(
      float[] terms,
      int[] distances,
      float[] weights,
      int firstWeight,
      float bias,
      float[] sums,
      int count) {
    int i = 0;
    for (; i <= count - 4 * LANES; i += 4 * LANES) {
      FloatVector a = FloatVector.broadcast(FLOATS, bias);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int tap = 0; tap < distances.length; tap++) {
        FloatVector weight = FloatVector.broadcast(FLOATS, weights[firstWeight + tap]);
        int at = i + distances[tap];
        a = FloatVector.fromArray(FLOATS, terms, at).fma(weight, a);
        b = FloatVector.fromArray(FLOATS, terms, at + LANES).fma(weight, b);
        c = FloatVector.fromArray(FLOATS, terms, at + 2 * LANES).fma(weight, c);
        d = FloatVector.fromArray(FLOATS, terms, at + 3 * LANES).fma(weight, d);
      }
      EXACT_FLOAT.cast(a).intoArray(sums, i);
      EXACT_FLOAT.cast(b).intoArray(sums, i + LANES);
      EXACT_FLOAT.cast(c).intoArray(sums, i + 2 * LANES);
      EXACT_FLOAT.cast(d).intoArray(sums, i + 3 * LANES);
    }
    return i;
  }
}
