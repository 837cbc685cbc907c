package dev.opsmith.aten.layers;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of {@link ChannelsLastPooling}. */
final class VectorMaximum {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);
  private static final int LANES = FLOATS.length();

  private VectorMaximum() {}

  /** Returns how many elements it has set. */
  static int ofRuns(float[] in, int from, int runs, int length, float[] out, int to) {
    int end = FLOATS.loopBound(length);
    System.arraycopy(in, from, out, to, end);
    for (int run = 1; run < runs; run++) {
      int at = from + run * length;
      for (int i = 0; i < end; i += LANES) {
        EXACT_FLOAT
            .cast(
                FloatVector.fromArray(FLOATS, out, to + i)
                    .max(FloatVector.fromArray(FLOATS, in, at + i)))
            .intoArray(out, to + i);
      }
    }
    return end;
  }
}
