package dev.opsmith.program.compile;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of one run's buffers. A later run takes them over, and drops those that it has no use
 * for.
 */
final class Workspace {
  private Map<Integer, float[] @Nullable []> used = new HashMap<>();
  private Map<Integer, float[] @Nullable []> unused = new HashMap<>();

  /**
   * Returns the places of at least this many arrays of a length. A place is empty until a step has
   * filled it.
   */
  float[] @Nullable [] arrays(int length, int count) {
    float[] @Nullable [] arrays =
        used.containsKey(length) ? used.get(length) : unused.remove(length);
    if (arrays == null || arrays.length < count) {
      arrays = arrays == null ? new float[count][] : Arrays.copyOf(arrays, count);
    }
    used.put(length, arrays);
    return arrays;
  }

  void endRun() {
    Map<Integer, float[] @Nullable []> empty = unused;
    empty.clear();
    unused = used;
    used = empty;
  }
}
