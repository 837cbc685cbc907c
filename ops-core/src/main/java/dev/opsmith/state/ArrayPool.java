package dev.opsmith.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that a program has planned for the results of the step that is running on a thread. A
 * kernel allocates as usual, and gets one of these if it asks for the right length.
 */
public final class ArrayPool {
  /** A shorter array comes out of the thread's allocation buffer faster than out of here. */
  public static final int SHORTEST = 1 << 9;

  /** The most arrays that one step is offered. */
  public static final int PLACES = 4;

  /** A class of ours here would keep our loader as long as the thread. */
  private static final ThreadLocal<float[] @Nullable []> OFFERED =
      ThreadLocal.withInitial(() -> new float[PLACES][]);

  private ArrayPool() {}

  /** Returns this thread's places. An array in one of them belongs to whoever takes it out. */
  public static float[] @Nullable [] places() {
    return OFFERED.get();
  }

  /** Returns an array of zeros. */
  public static float[] take(int length) {
    float[] array = offered(length);
    if (array == null) {
      return new float[length];
    }
    Arrays.fill(array, 0);
    return array;
  }

  /** Returns an array that may hold anything. */
  public static float[] takeUncleared(int length) {
    float[] array = offered(length);
    return array == null ? new float[length] : array;
  }

  private static float @Nullable [] offered(int length) {
    if (length >= SHORTEST) {
      float[] @Nullable [] places = places();
      for (int i = 0; i < PLACES; i++) {
        float[] array = places[i];
        if (array != null && array.length == length) {
          places[i] = null;
          return array;
        }
      }
    }
    return null;
  }
}
