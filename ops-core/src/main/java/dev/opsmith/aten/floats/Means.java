package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.kernel.Line;

/** The mean that a variance is measured from. */
public final class Means {
  private Means() {}

  /**
   * Returns the mean of a line, or zero if it is empty. The mean of equal elements is exactly their
   * value: a normalization would magnify even an error in the last place.
   */
  public static double of(Line line) {
    double length = (double) Math.max(1, line.length());
    double rough = line.sum() / length;
    // A sum of narrower elements has bits to spare, and needs no second pass.
    return line.dtype() == DType.FLOAT64 && Double.isFinite(rough)
        ? rough + line.sum(value -> value - rough) / length
        : rough;
  }
}
