package dev.opsmith.state;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;

/**
 * Float arrays that a running program is done with, for the later steps on its thread. They are
 * still in the cache, while the JVM would clear a new array in memory that is not.
 */
public final class ArrayPool {
  /** A shorter array comes out of the thread's allocation buffer faster than out of here. */
  public static final int SHORTEST = 1 << 12;

  /** These bound what a run holds beyond its live values. */
  private static final int MOST_ARRAYS = 8;

  private static final int LONGEST = 1 << 22;

  private static final ThreadLocal<Deque<float[]>> NEWEST_FIRST =
      ThreadLocal.withInitial(ArrayDeque::new);

  private ArrayPool() {}

  /** Returns an array of zeros. */
  public static float[] take(int length) {
    if (length >= SHORTEST) {
      for (Iterator<float[]> arrays = NEWEST_FIRST.get().iterator(); arrays.hasNext(); ) {
        float[] array = arrays.next();
        if (array.length == length) {
          arrays.remove();
          Arrays.fill(array, 0);
          return array;
        }
      }
    }
    return new float[length];
  }

  /** Takes an array that nothing will read or write again. */
  public static void offer(float[] array) {
    if (array.length <= LONGEST) {
      Deque<float[]> arrays = NEWEST_FIRST.get();
      arrays.addFirst(array);
      if (arrays.size() > MOST_ARRAYS) {
        arrays.removeLast();
      }
    }
  }

  public static void clear() {
    NEWEST_FIRST.remove();
  }
}
