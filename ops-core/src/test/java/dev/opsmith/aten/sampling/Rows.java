package dev.opsmith.aten.sampling;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.Random;

/** Weights for tests. */
final class Rows {
  private Rows() {}

  /** Uneven weights, a fifth of them zero, that float32 holds exactly. */
  static double[] random(int length, long seed) {
    Random random = new Random(seed);
    double[] weights = new double[length];
    for (int i = 0; i < length; i++) {
      weights[i] = i % 5 == 3 ? 0 : (float) StrictMath.exp(random.nextDouble() * 3);
    }
    return weights;
  }

  static Tensor of(DType dtype, double... weights) {
    Tensor wide = Tensor.of(weights);
    return dtype == DType.FLOAT64 ? wide : Tensor.of(wide.toFloatArray());
  }

  /** A batch in which every row is this one. */
  static Tensor repeat(Tensor row, long times) {
    return row.asStrided(new long[] {times, row.size(0)}, new long[] {0, row.stride(0)});
  }

  static long[] column(Tensor draws, long column) {
    return draws
        .asStrided(new long[] {draws.size(0)}, new long[] {draws.stride(0)}, column)
        .toLongArray();
  }
}
