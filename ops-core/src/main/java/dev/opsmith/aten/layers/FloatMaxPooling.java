package dev.opsmith.aten.layers;

import dev.opsmith.Pooled;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** Max pooling with positions, and its gradient, for row-major float32 tensors. */
final class FloatMaxPooling {
  /** The most places in a table of what each window of a plane reads. */
  static final int MOST_TAPS = 1 << 18;

  private static final double NANOS_PER_ELEMENT = 1;

  private FloatMaxPooling() {}

  /**
   * Packs each element with its place into one integer, so that finding the largest needs no
   * branch.
   */
  static void largest(Tensor self, int[][] taps, Pooled result) {
    float[] x = self.storage().floats();
    float[] values = result.output().storage().floats();
    long[] places = result.indices().storage().longs();
    int size = (int) (self.size(-2) * self.size(-1));
    int count = taps[0].length;
    Parallel.forEach(
        values.length / count,
        NANOS_PER_ELEMENT * size,
        (first, end) -> {
          long[] keys = new long[size];
          long[] best = new long[count];
          for (int plane = first; plane < end; plane++) {
            int origin = (int) self.storageOffset() + plane * size;
            readKeys(x, origin, keys);
            Arrays.fill(best, Long.MIN_VALUE / 2);
            for (int[] tap : taps) {
              raise(best, keys, tap);
            }
            for (int i = 0; i < count; i++) {
              int low = (int) best[i] & Integer.MAX_VALUE;
              int place = (best[i] >> 31) == Integer.MAX_VALUE ? low : Integer.MAX_VALUE - low;
              places[plane * count + i] = place;
              values[plane * count + i] = x[origin + place];
            }
          }
        });
  }

  /**
   * Returns, for each position in the kernel, the place that each window reads. A window that is
   * cut short repeats its last.
   */
  static int[][] taps(WindowBounds down, int height, WindowBounds across, int length, int width) {
    int columns = across.starts.length;
    int[][] taps = new int[height * length][down.starts.length * columns];
    for (int tap = 0; tap < taps.length; tap++) {
      for (int row = 0; row < down.starts.length; row++) {
        int line = Math.min(down.starts[row] + tap / length, down.ends[row] - 1) * width;
        for (int column = 0, step = tap % length; column < columns; column++) {
          taps[tap][row * columns + column] =
              line + Math.min(across.starts[column] + step, across.ends[column] - 1);
        }
      }
    }
    return taps;
  }

  private static void readKeys(float[] x, int origin, long[] keys) {
    for (int i = 0; i < keys.length; i++) {
      // Adding zero makes the two zeros equal.
      float value = x[origin + i] + 0f;
      int bits = Float.floatToRawIntBits(value);
      keys[i] =
          Float.isNaN(value)
              ? ((long) Integer.MAX_VALUE << 31) | i
              : ((long) (bits ^ (bits >> 31 >>> 1)) << 31) | (Integer.MAX_VALUE - i);
    }
  }

  /**
   * JDK 17 compiles {@code Math.max} of longs to a branch. The keys have 63 bits, so their
   * difference fits.
   */
  private static void raise(long[] best, long[] keys, int[] tap) {
    for (int i = 0; i < best.length; i++) {
      long difference = best[i] - keys[tap[i]];
      best[i] -= difference & (difference >> 63);
    }
  }

  /**
   * Adds each float32 gradient at its place in its plane. All three are row-major. Returns false if
   * a place is outside.
   */
  static boolean scatter(Tensor grad, Tensor indices, Tensor result) {
    float[] values = grad.storage().floats();
    long[] places = indices.storage().longs();
    float[] out = result.storage().floats();
    int count = (int) (grad.size(-2) * grad.size(-1));
    int size = (int) (result.size(-2) * result.size(-1));
    AtomicBoolean fits = new AtomicBoolean(true);
    Parallel.forEach(
        out.length / size,
        NANOS_PER_ELEMENT * count,
        (first, end) -> {
          for (int plane = first; plane < end; plane++) {
            int from = (int) grad.storageOffset() + plane * count;
            int at = (int) indices.storageOffset() + plane * count;
            for (int i = 0; i < count; i++) {
              long place = places[at + i];
              if (place < 0 || place >= size) {
                fits.set(false);
                return;
              }
              out[plane * size + (int) place] += values[from + i];
            }
          }
        });
    return fits.get();
  }
}
