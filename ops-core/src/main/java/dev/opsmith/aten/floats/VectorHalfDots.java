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
   * Fills the lanes of some rows of {@code y}, with each two neighbours added. It reads each pair
   * of bfloat16 as one int, whose halves a shift and a mask make into floats. So the even elements
   * of each 32 come first, in {@code x}. Two rows that are far apart go together, since two streams
   * get more out of the memory.
   */
  static int productsWithBfloat16(
      float[] x, int xAt, short[] y, int yAt, int stride, int rows, int count, float[] lanes) {
    int odd = HalfDots.LANES / 2;
    for (int row = 0, other = rows / 2; other < rows; row++, other++) {
      for (int lane = 0; lane < odd; lane += 2 * WIDTH) {
        int first = yAt + row * stride + 2 * lane;
        int second = yAt + other * stride + 2 * lane;
        FloatVector a = FloatVector.zero(FLOATS);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        FloatVector otherA = a;
        FloatVector otherB = a;
        FloatVector otherC = a;
        FloatVector otherD = a;
        for (int i = 0; i < count; i += HalfDots.LANES) {
          FloatVector evens = FloatVector.fromArray(FLOATS, x, xAt + lane + i);
          FloatVector odds = FloatVector.fromArray(FLOATS, x, xAt + lane + i + odd);
          IntVector pairs = pairsAt(y, first + i);
          a = lower(pairs).fma(evens, a);
          b = upper(pairs).fma(odds, b);
          pairs = pairsAt(y, second + i);
          otherA = lower(pairs).fma(evens, otherA);
          otherB = upper(pairs).fma(odds, otherB);
          if (HAS_FOUR) {
            evens = FloatVector.fromArray(FLOATS, x, xAt + lane + i + WIDTH);
            odds = FloatVector.fromArray(FLOATS, x, xAt + lane + i + WIDTH + odd);
            pairs = pairsAt(y, first + i + 2 * WIDTH);
            c = lower(pairs).fma(evens, c);
            d = upper(pairs).fma(odds, d);
            pairs = pairsAt(y, second + i + 2 * WIDTH);
            otherC = lower(pairs).fma(evens, otherC);
            otherD = upper(pairs).fma(odds, otherD);
          }
        }
        int at = row * odd + lane;
        int otherAt = other * odd + lane;
        EXACT_FLOAT.cast(a.add(b)).intoArray(lanes, at);
        EXACT_FLOAT.cast(otherA.add(otherB)).intoArray(lanes, otherAt);
        if (HAS_FOUR) {
          EXACT_FLOAT.cast(c.add(d)).intoArray(lanes, at + WIDTH);
          EXACT_FLOAT.cast(otherC.add(otherD)).intoArray(lanes, otherAt + WIDTH);
        }
      }
    }
    return count;
  }

  private static IntVector pairsAt(short[] y, int at) {
    return ShortVector.fromArray(SHORTS, y, at).reinterpretAsInts();
  }

  private static FloatVector lower(IntVector pairs) {
    return pairs.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats();
  }

  private static FloatVector upper(IntVector pairs) {
    return pairs.and(0xffff0000).reinterpretAsFloats();
  }
}
