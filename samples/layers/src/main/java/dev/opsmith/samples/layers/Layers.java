package dev.opsmith.samples.layers;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.kernel.Reduce;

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

  /** Returns how far apart the extremes of each line along a dimension are. */
  @Op("row_range")
  static Tensor rowRange(Tensor self, @Default("-1") long dim) {
    return Reduce.floating(self, dim, line -> line.max() - line.min());
  }
}
