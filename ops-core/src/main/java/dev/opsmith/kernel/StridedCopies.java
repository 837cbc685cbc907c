package dev.opsmith.kernel;

import dev.opsmith.Storage;
import java.util.Arrays;

/** Chooses the loop that copies evenly spaced elements. */
final class StridedCopies {
  private static final int FEW = 16;

  /** This many elements stay in the first-level cache. */
  private static final int LONGEST_REPEAT = 2048;

  private StridedCopies() {}

  static void copy(
      Storage source, int from, int fromStride, Storage target, int to, int toStride, int length) {
    boolean areAdjacent = fromStride == 1 && toStride == 1;
    if (source.dtype().isComplex() || target.dtype().isComplex()) {
      copyComplex(source, from, fromStride, target, to, toStride, length);
    } else if (fromStride == 0 && toStride == 1 && length > FEW) {
      target.set(to, source, from);
      repeatFirst(target.array(), to, length);
    } else if (source.dtype() == target.dtype()) {
      ArrayMoves.move(source.array(), from, fromStride, target.array(), to, toStride, length);
    } else if (areAdjacent) {
      Casts.cast(source, from, target, to, length);
    } else {
      Casts.castStrided(source, from, fromStride, target, to, toStride, length);
    }
  }

  /**
   * Copying beats the loop of {@link Arrays#fill}, which starts and ends with many single steps.
   */
  private static void repeatFirst(Object array, int at, int length) {
    int done = 1;
    if (array instanceof float[] floats) {
      for (; done < FEW; done++) {
        floats[at + done] = floats[at];
      }
    }
    for (int count;
        (count = Math.min(Math.min(done, LONGEST_REPEAT), length - done)) > 0;
        done += count) {
      System.arraycopy(array, at, array, at + done, count);
    }
  }

  private static void copyComplex(
      Storage source, int from, int fromStride, Storage target, int to, int toStride, int length) {
    if (source.dtype() == target.dtype() && fromStride == 1 && toStride == 1) {
      System.arraycopy(
          source.asReal().array(), 2 * from, target.asReal().array(), 2 * to, 2 * length);
      return;
    }
    for (int i = 0; i < length; i++) {
      target.set(to + i * toStride, source, from + i * fromStride);
    }
  }
}
