package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.spi.Guard;
import dev.opsmith.state.ArrayPool;
import org.jspecify.annotations.Nullable;

/**
 * Follows the large float arrays of one run from slot to slot, and offers each to {@link ArrayPool}
 * when its last slot is freed.
 *
 * <p>That is safe while only CPU kernels that are tagged {@code KEEPS_NO_REFERENCES} have seen the
 * array. Anyone else may have kept it, so it is let go.
 */
final class BufferTracker implements AutoCloseable {
  private static final class Buffer {
    final float[] array;
    int slots;
    boolean hasEscaped;

    Buffer(float[] array) {
      this.array = array;
    }
  }

  private final @Nullable Object[] values;

  /** For each slot; null if its array is small, or was not made by this run. */
  private final @Nullable Buffer[] buffers;

  private boolean hasOffered;

  BufferTracker(@Nullable Object[] values) {
    this.values = values;
    this.buffers = new Buffer[values.length];
  }

  /**
   * Takes note of a finished step. Of the slots that it touched, those that it made come last.
   *
   * @param isUnseen whether it keeps no references, and ran with no interceptor installed
   */
  void follow(int[] touched, int firstMade, boolean isUnseen) {
    if (!isUnseen || !areAllPlain(touched)) {
      for (int slot : touched) {
        Buffer buffer = buffers[slot];
        if (buffer != null) {
          buffer.hasEscaped = true;
        }
      }
      return;
    }
    for (int made = firstMade; made < touched.length; made++) {
      float[] array = largeArray(touched[made]);
      if (array != null) {
        int first = 0;
        while (largeArray(touched[first]) != array) {
          first++;
        }
        Buffer buffer = first == made ? new Buffer(array) : buffers[touched[first]];
        if (buffer != null) {
          buffer.slots++;
          buffers[touched[made]] = buffer;
        }
      }
    }
  }

  void free(int slot) {
    Buffer buffer = buffers[slot];
    values[slot] = null;
    buffers[slot] = null;
    if (buffer != null && --buffer.slots == 0 && !buffer.hasEscaped) {
      ArrayPool.offer(buffer.array);
      hasOffered = true;
    }
  }

  @Override
  public void close() {
    if (hasOffered) {
      ArrayPool.clear();
    }
  }

  private boolean areAllPlain(int[] slots) {
    for (int slot : slots) {
      if (values[slot] instanceof Tensor tensor && !Guard.reads(tensor)) {
        return false;
      }
    }
    return true;
  }

  private float @Nullable [] largeArray(int slot) {
    return values[slot] instanceof Tensor tensor
            && tensor.dtype().realType() == DType.FLOAT32
            && tensor.storage().asReal().size() >= ArrayPool.SHORTEST
        ? tensor.storage().asReal().floats()
        : null;
  }
}
