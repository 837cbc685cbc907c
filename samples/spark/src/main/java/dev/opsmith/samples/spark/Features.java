package dev.opsmith.samples.spark;

import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;

/** The sample's own operator. An executor finds it by the name that the program holds. */
@OpLibrary("scoring")
final class Features {
  private Features() {}

  /** Tames outliers: it is nearly the identity near zero, and never passes the limit. */
  @Op("soft_clip")
  @Pointwise
  static double softClip(double self, @Uniform @Default("1.0") double limit) {
    return limit * Math.tanh(self / limit);
  }
}
