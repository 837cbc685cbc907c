package dev.opsmith.aten.floats;

import dev.opsmith.Storage;
import dev.opsmith.kernel.Row;

/** Chooses the {@link Dots} for a dtype. */
public final class RowDots {
  private RowDots() {}

  /** Takes two storages of float32, or of one dtype of halves. */
  public static Dots of(Storage lefts, Storage rights, int length) {
    if (Precision.isHalf(lefts.dtype())) {
      return new HalfDots(lefts, rights, length);
    }
    Row left = Row.wrap(lefts.floats(), 0, length);
    Row right = Row.wrap(rights.floats(), 0, length);
    return (leftAt, rightAt, stride, rows, sums, at) -> {
      for (int i = 0; i < rows; i++) {
        sums[at + i] += (float) left.moveTo(leftAt).dot(right.moveTo(rightAt + i * stride));
      }
    };
  }
}
