package dev.opsmith.aten.sampling;

import dev.opsmith.kernel.Vectors;

/**
 * The one pass over a row of weights, which sums them in cells.
 *
 * <p>A row is cut into blocks of {@link #DEPTH} lines of {@link #LANES} weights, and a cell is one
 * column of a block. Summing a column is what vector lanes do anyway, so no sum runs across lanes,
 * and a scalar loop and vectors of any width add the same numbers in the same order.
 *
 * <p>Float32 cells are summed in float32. That puts a cell's probability off by at most 31
 * roundings, 2e-6 of itself, and loses no weight: a draw within a cell reads the weights again, in
 * float64.
 */
final class PartialSums {
  static final int LANES = 16;
  static final int DEPTH = 32;
  static final int BLOCK = LANES * DEPTH;

  private PartialSums() {}

  static int count(int length) {
    return length / BLOCK * LANES + Math.min(length % BLOCK, LANES);
  }

  /** The position of a cell's first weight. The others follow every {@link #LANES} positions. */
  static int first(int cell) {
    return cell / LANES * BLOCK + cell % LANES;
  }

  /** How many weights a cell has. */
  static int depth(int cell, int length) {
    return Math.min(DEPTH, (length - first(cell) + LANES - 1) / LANES);
  }

  /** Fills {@code sums}, and returns whether a weight is negative. */
  static boolean sum(float[] array, int start, int stride, int length, double[] sums) {
    return suitsVectors(stride, length)
        ? Vectors.isolate(() -> VectorPartialSums.sum(array, start, length, sums) ? 1 : 0) == 1
        : sumScalar(array, start, stride, length, sums);
  }

  /** Fills {@code sums}, and returns whether a weight is negative. */
  static boolean sum(double[] array, int start, int stride, int length, double[] sums) {
    return suitsVectors(stride, length)
        ? Vectors.isolate(() -> VectorPartialSums.sum(array, start, length, sums) ? 1 : 0) == 1
        : sumScalar(array, start, stride, length, sums);
  }

  private static boolean suitsVectors(int stride, int length) {
    return Vectors.isEnabled() && stride == 1 && length >= LANES;
  }

  static boolean sumScalar(float[] array, int start, int stride, int length, double[] sums) {
    boolean negative = false;
    int step = LANES * stride;
    for (int cell = 0, cells = count(length); cell < cells; cell++) {
      float sum = 0;
      int at = start + first(cell) * stride;
      for (int left = depth(cell, length); left > 0; left--, at += step) {
        if (array[at] < 0) {
          negative = true;
        }
        sum += array[at];
      }
      sums[cell] = sum;
    }
    return negative;
  }

  static boolean sumScalar(double[] array, int start, int stride, int length, double[] sums) {
    boolean negative = false;
    int step = LANES * stride;
    for (int cell = 0, cells = count(length); cell < cells; cell++) {
      double sum = 0;
      int at = start + first(cell) * stride;
      for (int left = depth(cell, length); left > 0; left--, at += step) {
        if (array[at] < 0) {
          negative = true;
        }
        sum += array[at];
      }
      sums[cell] = sum;
    }
    return negative;
  }
}
