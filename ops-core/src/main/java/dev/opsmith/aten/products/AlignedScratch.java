package dev.opsmith.aten.products;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Each thread's memory for packing, and a place in it where a cache line starts.
 *
 * <p>A vector that straddles two cache lines takes far longer to load from the second-level cache:
 * on Intel processors with AVX-512, a product then runs at half its speed. Java neither aligns an
 * array nor tells where it is, so the place is found by timing a tile at each one. It affects only
 * the speed, and never a result.
 */
final class AlignedScratch {
  /** The floats in a cache line. */
  private static final int LINE = 16;

  /** A tile that takes longer has not been compiled yet, and tells nothing. */
  private static final long SLOWEST_NANOS = 30_000;

  /**
   * The collector may move the array, so the place is looked for again after this long. That takes
   * about 0.4% of the time.
   */
  private static final long TRUSTED_NANOS = 20_000_000;

  /**
   * Packing into memory that is in the cache already is much the faster. A class of ours here would
   * keep our loader as long as the thread.
   */
  private static final ThreadLocal<float[]> ARRAY = new ThreadLocal<>();

  /** The place, and the time until which it is trusted. */
  private static final ThreadLocal<long[]> FOUND = new ThreadLocal<>();

  private AlignedScratch() {}

  /** Returns this thread's array, with room for this many floats after the place. */
  static float[] array(int length) {
    float[] array = ARRAY.get();
    if (array == null || array.length < length + LINE) {
      array = new float[length + LINE];
      ARRAY.set(array);
      FOUND.remove();
    }
    return array;
  }

  /**
   * Returns the place in this thread's array.
   *
   * @param trial computes a tile from a place in it
   */
  static int place(IntConsumer trial) {
    long[] found = FOUND.get();
    if (found == null || System.nanoTime() - found[1] > 0) {
      found =
          new long[] {
            fastestPlace(trial, found == null ? 0 : (int) found[0]),
            System.nanoTime() + TRUSTED_NANOS
          };
      FOUND.set(found);
    }
    return (int) found[0];
  }

  /** Keeps the last place unless another is clearly faster, since one timing may be noise. */
  private static int fastestPlace(IntConsumer trial, int last) {
    long[] least = new long[LINE];
    Arrays.fill(least, Long.MAX_VALUE);
    int best = last;
    for (int i = 0; i < 3 * LINE; i++) {
      int place = i % LINE;
      long start = System.nanoTime();
      trial.accept(place);
      least[place] = Math.min(least[place], System.nanoTime() - start);
      best = least[place] < least[best] ? place : best;
      if (i == 1 && least[1] > SLOWEST_NANOS) {
        return last;
      }
    }
    return least[best] < least[last] - least[last] / 8 ? best : last;
  }
}
