package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;

/** Kernels that do next to nothing, so that what is measured is the way to them. */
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
}
