package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Dots;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.floats.RowDots;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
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
    Storage out = result.storage();
    int size = rows * columns;
    Parallel.forEach(
        (int) out.size(),
        NANOS_PER_DOT_TERM * depth,
        (from, to) -> {
          Dots dots = RowDots.of(left.storage(), right.storage(), depth);

          Storage sums = Storage.wrap(DType.FLOAT32, Scratch.SUMS.floats(STREAMED_WIDTH));

          for (int i = from, width; i < to; i += width) {
            FloatMatrix b = FloatMatrix.of(right, i / size);
            int row = FloatMatrix.of(left, i / size).at(i % size / columns, 0);
            width = Math.min(STREAMED_WIDTH, Math.min(to - i, columns - i % columns));
            Elements.copy(out, i, 1, sums, 0, 1, width);
            dots.add(row, b.at(0, i % columns), b.columnStride(), width, sums.floats(), 0);
            Elements.copy(sums, 0, 1, out, i, 1, width);
          }
        });
  }
}
