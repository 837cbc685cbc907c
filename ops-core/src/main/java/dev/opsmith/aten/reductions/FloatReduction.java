package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.ContiguousRows;
import dev.opsmith.aten.floats.FloatLoops;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A reduction of a contiguous float32 tensor over its last dimensions, with vector loops. */
enum FloatReduction {
  SUM,
  NORM,
  LOG_SUM_EXP;

  /** A long row is reduced in pieces of this size, whatever the number of threads. */
  private static final int PIECE = 1 << 16;

  private static final double NANOS_PER_ELEMENT = 0.1;

  /**
   * Returns null if the tensor or the dimensions are of another kind, or if a result is not finite.
   * A float may have overflowed on the way to it.
   */
  @Nullable Tensor of(Tensor self, boolean[] along, boolean keepdim) {
    int kept = 0;
    while (kept < along.length && !along[kept]) {
      kept++;
    }
    if (!ContiguousRows.suit(self)
        || IntStream.range(kept, along.length).anyMatch(dim -> !along[dim])) {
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
          FloatLoops loops = new FloatLoops();
          for (int i = from; i < to; i++) {
            int start = i % pieces * PIECE;
            int at = offset + i / pieces * length + start;
            sums[i] = reduce(loops, x, at, Math.min(PIECE, length - start));
          }
        });
    for (int row = 0; row < out.length; row++) {
      double total = sums[row * pieces];
      for (int piece = 1; piece < pieces; piece++) {
        total = combine(total, sums[row * pieces + piece]);
      }
      if (!Double.isFinite(total)) {
        return null;
      }
      out[row] = (float) total;
    }
    return result;
  }

  private double reduce(FloatLoops loops, float[] x, int at, int length) {
    return switch (this) {
      case SUM -> loops.sum(x, at, length);
      case NORM -> Math.sqrt(loops.squares(x, at, length));
      case LOG_SUM_EXP -> loops.logSumExp(x, at, length);
    };
  }

  private double combine(double a, double b) {
    return switch (this) {
      case SUM -> a + b;
      case NORM -> StrictMath.hypot(a, b);
      case LOG_SUM_EXP -> Math.max(a, b) + StrictMath.log1p(StrictMath.exp(-Math.abs(a - b)));
    };
  }
}
