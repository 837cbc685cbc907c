package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Vectors;

/** Batches of float32 matrices that are too small to repay packing. */
final class TinyProducts {
  private static final int LONGEST_SIDE = 32;

  private static final int FEWEST = 16;
  private static final double NANOS_PER_TERM = 0.2;

  private TinyProducts() {}

  static boolean suit(Tensor left, Tensor right) {
    return left.dtype() == DType.FLOAT32
        && left.size(0) >= FEWEST
        && Math.max(left.size(1), Math.max(left.size(2), right.size(2))) <= LONGEST_SIDE;
  }

  /** Takes row-major batches. */
  static Tensor multiply(Tensor left, Tensor right, Tensor result) {
    int rows = (int) left.size(1);
    int depth = (int) left.size(2);
    int columns = (int) right.size(2);
    float[] a = left.storage().floats();
    float[] b = right.storage().floats();
    float[] out = result.storage().floats();
    Parallel.forEach(
        result.numel() == 0 ? 0 : (int) left.size(0),
        NANOS_PER_TERM * rows * depth * columns,
        (first, end) -> {
          int next = first;
          // The vector loop must not run into another thread's results, or past the right operand.
          while (Vectors.isEnabled()
              && (long) (end - next - 1) * Math.min(rows, depth) * columns
                  >= VectorTinyProducts.LANES) {
            int aAt = (int) left.storageOffset() + next * rows * depth;
            int bAt = (int) right.storageOffset() + next * depth * columns;
            int to = next++ * rows * columns;
            Vectors.isolate(
                () -> VectorTinyProducts.multiply(a, aAt, b, bAt, out, to, rows, depth, columns));
          }
          for (int matrix = next, to = next * rows * columns; matrix < end; matrix++) {
            int bAt = (int) right.storageOffset() + matrix * depth * columns;
            for (int row = 0, aAt = (int) left.storageOffset() + matrix * rows * depth;
                row < rows;
                row++, aAt += depth, to += columns) {
              multiplyRow(a, aAt, depth, b, bAt, columns, out, to);
            }
          }
        });
    return result;
  }

  private static void multiplyRow(
      float[] a, int aAt, int depth, float[] b, int bAt, int columns, float[] out, int to) {
    int column = 0;
    for (; column + 4 <= columns; column += 4) {
      float w = 0;
      float x = 0;
      float y = 0;
      float z = 0;
      for (int term = 0, at = bAt + column; term < depth; term++, at += columns) {
        float factor = a[aAt + term];
        w = fma(factor, b[at], w);
        x = fma(factor, b[at + 1], x);
        y = fma(factor, b[at + 2], y);
        z = fma(factor, b[at + 3], z);
      }
      out[to + column] = w;
      out[to + column + 1] = x;
      out[to + column + 2] = y;
      out[to + column + 3] = z;
    }
    for (; column < columns; column++) {
      float sum = 0;
      for (int term = 0; term < depth; term++) {
        sum = fma(a[aAt + term], b[bAt + term * columns + column], sum);
      }
      out[to + column] = sum;
    }
  }
}
