package dev.opsmith.samples.kotlin;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.kernel.FloatMath;

final class Losses {
  private Losses() {}

  /**
   * Returns a loss that grows like half the square of a small error, and like the size of a large
   * one.
   */
  @Op("smooth_loss")
  @Pointwise
  static float smoothLoss(float error) {
    return FloatMath.sqrt(1 + error * error) - 1;
  }
}
