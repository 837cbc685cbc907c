package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;

/** A user's kernels. Most do next to nothing, so that what is measured is the way to them. */
final class Probes {
  private Probes() {}

  @Op("choose")
  static Tensor choose(Tensor self, Tensor other, long index) {
    return index == 0 ? self : other;
  }

  @Op("choose")
  @Overload("out")
  static Tensor chooseOut(Tensor self, Tensor other, long index, Tensor out) {
    return out;
  }

  /** Five steps of arithmetic, as a user would write them. */
  @Op("formula")
  @Pointwise
  static float formula(float self, float other) {
    return (self * other + self) * (self - other) + other;
  }
}
