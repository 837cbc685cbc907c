package dev.opsmith.aten.sampling;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.opsmith.Generator;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link AliasTable}'s draws, a batch at a time, with the same result. The table is read in a loop
 * of its own, short enough for dozens of cache misses to overlap.
 */
final class VectorDarts {
  private static final int BATCH = 128;

  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

  /** The constants of {@link Generator#bits}, which is SplitMix64. */
  private static final long STEP = 0x9e3779b97f4a7c15L;

  private static final long MIX_1 = 0xbf58476d1ce4e5b9L;
  private static final long MIX_2 = 0x94d049bb133111ebL;

  private static final long[] LANE_STEPS = laneSteps();

  private VectorDarts() {}

  /** With two lanes, the JIT does not compile all of these operations, and none would gain. */
  static boolean suits(int draws) {
    return LONGS.length() >= 4 && draws >= 2 * BATCH;
  }

  /**
   * Makes as many whole batches of draws as fit from {@code from} to {@code to}, and returns their
   * end.
   */
  static int draw(long[] columns, long indexMask, long key, Draws draws, int from, int to) {
    long[] darts = new long[BATCH];
    long[] hits = new long[BATCH];
    long count = columns.length;
    int start = from;
    for (; start <= to - BATCH; start += BATCH) {
      for (int i = 0; i < BATCH; i += LONGS.length()) {
        LongVector z = LongVector.fromArray(LONGS, LANE_STEPS, i).add(key + start * STEP);
        z = z.lanewise(XOR, z.lanewise(LSHR, 30)).mul(MIX_1);
        z = z.lanewise(XOR, z.lanewise(LSHR, 27)).mul(MIX_2);
        LongVector fraction = z.lanewise(XOR, z.lanewise(LSHR, 31)).and(~1L);
        // The upper half of a 128-bit product, from the fraction's two halves.
        LongVector carry = fraction.and(0xffffffffL).mul(count).lanewise(LSHR, 32);
        LongVector column = fraction.lanewise(LSHR, 32).mul(count).add(carry).lanewise(LSHR, 32);
        LongVector level = fraction.mul(count).lanewise(LSHR, 1);
        level.and(~indexMask).or(column).intoArray(darts, i);
      }
      for (int i = 0; i < BATCH; i++) {
        hits[i] = columns[(int) (darts[i] & indexMask)];
      }
      for (int i = 0; i < BATCH; i += LONGS.length()) {
        LongVector dart = LongVector.fromArray(LONGS, darts, i);
        LongVector hit = LongVector.fromArray(LONGS, hits, i);
        hit.blend(dart, dart.or(indexMask).lt(hit)).and(indexMask).intoArray(hits, i);
      }
      draws.setAll(start, hits);
    }
    return start;
  }

  private static long[] laneSteps() {
    long[] steps = new long[BATCH];
    for (int i = 0; i < BATCH; i++) {
      steps[i] = i * STEP;
    }
    return steps;
  }
}
