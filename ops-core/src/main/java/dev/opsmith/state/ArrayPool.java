package dev.opsmith.state;

import dev.opsmith.DType;
import java.lang.reflect.Array;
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
  private static final ThreadLocal<@Nullable Object[]> OFFERED =
      ThreadLocal.withInitial(() -> new Object[PLACES]);

  private ArrayPool() {}

  /** Returns this thread's places. An array in one of them belongs to whoever takes it out. */
  public static @Nullable Object[] places() {
    return OFFERED.get();
  }

  /** Returns whether arrays of a dtype are ever offered. */
  public static boolean holds(DType dtype) {
    return dtype.isFloatingPoint() && dtype.computeType() == DType.FLOAT32;
  }

  /** Returns an array of zeros, for a dtype that it {@link #holds}. */
  public static Object take(DType dtype, int length) {
    Object array = offered(dtype, length);
    if (array instanceof float[] floats) {
      Arrays.fill(floats, 0);
    } else if (array instanceof short[] halves) {
      Arrays.fill(halves, (short) 0);
    }
    return array == null ? allocate(dtype, length) : array;
  }

  /** Returns an array that may hold anything. */
  public static Object takeUncleared(DType dtype, int length) {
    Object array = offered(dtype, length);
    return array == null ? allocate(dtype, length) : array;
  }

  private static Object allocate(DType dtype, int length) {
    return dtype == DType.FLOAT32 ? new float[length] : new short[length];
  }

  private static @Nullable Object offered(DType dtype, int length) {
    if (length >= SHORTEST) {
      @Nullable Object[] places = places();
      for (int i = 0; i < PLACES; i++) {
        Object array = places[i];
        if (array != null
            && (array instanceof float[]) == (dtype == DType.FLOAT32)
            && Array.getLength(array) == length) {
          places[i] = null;
          return array;
        }
      }
    }
    return null;
  }
}
