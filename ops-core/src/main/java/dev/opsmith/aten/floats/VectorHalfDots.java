package dev.opsmith.aten.floats;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of {@link HalfDots}. */
final class VectorHalfDots {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int WIDTH = FLOATS.length();

  /** A sum keeps four vectors going, unless two cover its lanes. */
  private static final boolean HAS_FOUR = 4 * WIDTH <= HalfDots.LANES;

  private VectorHalfDots() {}

  /**
   * Reads each pair of bfloat16 as one int, whose halves a shift and a mask make into floats. So
   * the even elements of each 32 come first, in {@code x} and in the lanes.
   */
  static int productsWithBfloat16(
      float[] x, int xAt, short[] y, int yAt, int count, float[] lanes) {
    int odd = HalfDots.LANES / 2;
    for (int lane = 0; lane < odd; lane += 2 * WIDTH) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int i = 0; i < count; i += HalfDots.LANES) {
        int at = xAt + i + lane;
        IntVector pairs = ShortVector.fromArray(SHORTS, y, yAt + i + 2 * lane).reinterpretAsInts();
        a =
            pairs
                .lanewise(VectorOperators.LSHL, 16)
                .reinterpretAsFloats()
                .fma(FloatVector.fromArray(FLOATS, x, at), a);
        b =
            pairs
                .and(0xffff0000)
                .reinterpretAsFloats()
                .fma(FloatVector.fromArray(FLOATS, x, at + odd), b);
        if (HAS_FOUR) {
          IntVector more =
              ShortVector.fromArray(SHORTS, y, yAt + i + 2 * (lane + WIDTH)).reinterpretAsInts();
          c =
              more.lanewise(VectorOperators.LSHL, 16)
                  .reinterpretAsFloats()
                  .fma(FloatVector.fromArray(FLOATS, x, at + WIDTH), c);
          d =
              more.and(0xffff0000)
                  .reinterpretAsFloats()
                  .fma(FloatVector.fromArray(FLOATS, x, at + WIDTH + odd), d);
        }
      }
      EXACT_FLOAT.cast(a).intoArray(lanes, lane);
      EXACT_FLOAT.cast(b).intoArray(lanes, lane + odd);
      if (HAS_FOUR) {
        EXACT_FLOAT.cast(c).intoArray(lanes, lane + WIDTH);
        EXACT_FLOAT.cast(d).intoArray(lanes, lane + WIDTH + odd);
      }
    }
    return count;
  }
}
