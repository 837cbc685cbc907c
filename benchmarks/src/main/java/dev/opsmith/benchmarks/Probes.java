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

  /** It has every operation on integers that is vectorized, and their casts. */
  @Op("scramble")
  @Pointwise(mustCompile = true)
  static long scramble(long self) {
    long mixed = ((self ^ (self >>> 7)) * 31 + (self << (self & 7))) | (self >> 3);
    return mixed < 0 ? Math.max(~mixed, self) : Math.abs(mixed - (int) self);
  }

  @Pointwise
  static int scramble(int self) {
    int mixed = ((self ^ (self >>> 7)) * 31 + (self << (self & 7))) | (self >> 3);
    return mixed < 0.5f || self * 0.1 > 2 ? Math.max(~mixed, self) : Math.abs(-mixed);
  }

  /** Five steps of arithmetic, as a user would write them. */
  @Op("formula")
  @Pointwise
  static float formula(float self, float other) {
    return (self * other + self) * (self - other) + other;
  }
}
