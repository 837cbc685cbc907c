package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.HalfDots;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Vectors;

/** Chooses how to multiply float32 or half matrices. */
final class FloatMatrices {
  /** One row reads each term once, so long stretches of memory suit it better than blocks. */
  private static final int STREAMED_WIDTH = 4096;

  private static final double NANOS_PER_DOT_TERM = 0.1;

  private FloatMatrices() {}

  /** Adds the product of each pair of matrices to a row-major result, and returns that. */
  static Tensor addProduct(Tensor left, Tensor right, Tensor result) {
    long terms = left.size(-1);
    if (result.numel() == 0 || terms == 0) {
      return result;
    }
    check(terms <= Integer.MAX_VALUE, "sums of %s terms are too long", terms);
    int rows = (int) result.size(-2);
    int depth = (int) terms;
    int columns = (int) result.size(-1);
    int batch = (int) (result.numel() / rows / columns);
    if (Math.min(rows, columns) < FloatProduct.FEW_ROWS
        && left.stride(-1) == 1
        && right.stride(-2) == 1) {
      addDots(left, right, result, rows, depth, columns);
      return result;
    }
    // Each block of columns would transpose the left operand again.
    boolean isTransposed =
        batch == 1
            && left.stride(-1) > 1
            && left.stride(-2) == 1
            && columns > OperandBlock.WIDTH
            && left.numel() <= left.storage().size();
    Tensor factors = isTransposed ? left.contiguous() : left;
    OperandBlock.Source shared =
        batch == 1 ? FloatMatrix.of(right, 0).blocks(rows, depth, columns) : null;
    boolean isStreamed =
        Vectors.isEnabled()
            && rows < FloatProduct.FEW_ROWS
            && right.stride(-1) == 1
            && !Precision.isHalf(right);
    ProductPartition.forEach(
        batch,
        rows,
        depth,
        columns,
        isStreamed ? STREAMED_WIDTH : OperandBlock.WIDTH,
        (product, matrix, row, height, column, width) ->
            product.add(
                FloatMatrix.of(factors, matrix).fromRow(row),
                shared != null ? shared : FloatMatrix.of(right, matrix).blocks(rows),
                FloatMatrix.of(result, matrix).fromRow(row),
                height,
                depth,
                column,
                width));
    return result;
  }

  /** Both operands lie along the sum, as a vector and a layer's weight do. */
  private static void addDots(
      Tensor left, Tensor right, Tensor result, int rows, int depth, int columns) {
    Storage lefts = left.storage();
    Storage rights = right.storage();
    Storage out = result.storage();
    int size = rows * columns;
    Parallel.forEach(
        (int) out.size(),
        NANOS_PER_DOT_TERM * depth,
        (from, to) -> {
          Dot dot = dots(lefts, rights, depth);
          for (int i = from; i < to; ) {
            FloatMatrix a = FloatMatrix.of(left, i / size);
            FloatMatrix b = FloatMatrix.of(right, i / size);
            int start = a.at(i % size / columns, 0);
            for (int column = i % columns; column < columns && i < to; column++, i++) {
              out.setDouble(i, (float) out.getDouble(i) + (float) dot.of(start, b.at(0, column)));
            }
          }
        });
  }

  /** Multiplies the rows that start at two places. It belongs to one thread. */
  private interface Dot {
    double of(int leftAt, int rightAt);
  }

  private static Dot dots(Storage lefts, Storage rights, int depth) {
    if (Precision.isHalf(lefts.dtype())) {
      return new HalfDots(lefts, rights, depth)::dot;
    }
    Row left = Row.wrap(lefts.floats(), 0, depth);
    Row right = Row.wrap(rights.floats(), 0, depth);
    return (leftAt, rightAt) -> left.moveTo(leftAt).dot(right.moveTo(rightAt));
  }
}
