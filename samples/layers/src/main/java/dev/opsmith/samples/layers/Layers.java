package dev.opsmith.samples.layers;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.kernel.Reduce;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;

final class Layers {
  private Layers() {}

  /** Squeezes each element smoothly into the range from {@code -limit} to {@code limit}. */
  @Op("soft_clip")
  @Pointwise
  static double softClip(double self, @Uniform @Default("1.0") double limit) {
    return limit * Math.tanh(self / limit);
  }

  /** Scales each line along the last dimension to a root mean square of 1. */
  @Op("rms_norm")
  @Composite
  static Tensor rmsNorm(Tensor self, @Default("1e-06") double eps) {
    return self.mul(self.pow(2).mean(new long[] {-1}, true).add(eps).rsqrt());
  }

  /** Does the same along any dimension in one pass, and multiplies by a weight. */
  @Op("weighted_rms_norm")
  static Tensor weightedRmsNorm(
      Tensor self, Tensor weight, @Default("-1") long dim, @Default("1e-06") double eps) {
    Row weights = Row.of(weight);
    return Rows.map(
        self,
        dim,
        (row, out) -> {
          double scale = 1 / Math.sqrt(row.sumOfSquares() / row.length() + eps);
          out.setScaled(row, scale, weights);
        });
  }

  /** Returns how far apart the extremes of each line along a dimension are. */
  @Op("row_range")
  static Tensor rowRange(Tensor self, @Default("-1") long dim) {
    return Reduce.floating(self, dim, line -> line.max() - line.min());
  }
}
