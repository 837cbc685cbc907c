package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Rows;
import dev.opsmith.aten.floats.Spans;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sums of a contiguous float32 tensor over its last dimensions. */
final class FloatSums {
  /** A long row is summed in pieces of this size, whatever the number of threads. */
  private static final int PIECE = 1 << 16;

  private static final double NANOS_PER_ELEMENT = 0.1;

  private FloatSums() {}

  /**
   * Null if the tensor or the dimensions are of another kind, or if a float overflowed on the way.
   */
  static @Nullable Tensor of(Tensor self, boolean[] along, boolean keepdim) {
    int kept = 0;
    while (kept < along.length && !along[kept]) {
      kept++;
    }
    if (!Rows.suit(self) || IntStream.range(kept, along.length).anyMatch(dim -> !along[dim])) {
      return null;
    }
    long[] shape = Arrays.copyOf(self.shape(), keepdim ? along.length : kept);
    Arrays.fill(shape, kept, shape.length, 1);
    Tensor result = Tensor.zeros(DType.FLOAT32, shape);
    float[] out = result.storage().floats();
    float[] x = self.storage().floats();
    int length = (int) (self.numel() / out.length);
    int pieces = (length - 1) / PIECE + 1;
    double[] sums = new double[out.length * pieces];
    int offset = (int) self.storageOffset();
    Parallel.forEach(
        sums.length,
        NANOS_PER_ELEMENT * Math.min(length, PIECE),
        (from, to) -> {
          Spans spans = new Spans();
          for (int i = from; i < to; i++) {
            int start = i % pieces * PIECE;
            sums[i] =
                spans.sum(x, offset + i / pieces * length + start, Math.min(PIECE, length - start));
          }
        });
    for (int row = 0; row < out.length; row++) {
      double total = 0;
      for (int piece = 0; piece < pieces; piece++) {
        total += sums[row * pieces + piece];
      }
      if (!Double.isFinite(total)) {
        return null;
      }
      out[row] = (float) total;
    }
    return result;
  }
}
