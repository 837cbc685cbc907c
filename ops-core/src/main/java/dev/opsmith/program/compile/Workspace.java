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
  private Map<MemoryPlan.Size, @Nullable Object[]> used = new HashMap<>();
  private Map<MemoryPlan.Size, @Nullable Object[]> unused = new HashMap<>();

  /**
   * Returns the places of at least this many arrays of a size. A place is empty until a step has
   * filled it.
   */
  @Nullable Object[] arrays(MemoryPlan.Size size, int count) {
    @Nullable Object[] arrays = used.containsKey(size) ? used.get(size) : unused.remove(size);
    if (arrays == null || arrays.length < count) {
      arrays = arrays == null ? new Object[count] : Arrays.copyOf(arrays, count);
    }
    used.put(size, arrays);
    return arrays;
  }

  void endRun() {
    Map<MemoryPlan.Size, @Nullable Object[]> empty = unused;
    empty.clear();
    unused = used;
    used = empty;
  }
}
