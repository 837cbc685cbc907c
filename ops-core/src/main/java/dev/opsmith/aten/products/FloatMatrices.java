package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.HalfDots;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Elements;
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
    Storage out = result.storage();
    int size = rows * columns;
    Parallel.forEach(
        (int) out.size(),
        NANOS_PER_DOT_TERM * depth,
        (from, to) -> {
          Dots dots = dots(left.storage(), right.storage(), depth);
          double[] totals = new double[Math.min(columns, HalfDots.MOST_ROWS)];
          Storage sums = Storage.wrap(DType.FLOAT32, Scratch.SUMS.floats(totals.length));
          float[] floats = sums.floats();
          for (int i = from, count; i < to; i += count) {
            FloatMatrix b = FloatMatrix.of(right, i / size);
            count = Math.min(totals.length, Math.min(to - i, columns - i % columns));
            dots.compute(
                FloatMatrix.of(left, i / size).at(i % size / columns, 0),
                b.at(0, i % columns),
                b.columnStride(),
                count,
                totals);
            Elements.copy(out, i, 1, sums, 0, 1, count);
            for (int j = 0; j < count; j++) {
              floats[j] += (float) totals[j];
            }
            Elements.copy(sums, 0, 1, out, i, 1, count);
          }
        });
  }

  /** Multiplies one row by some evenly spaced others. It belongs to one thread. */
  private interface Dots {
    void compute(int leftAt, int rightAt, int stride, int count, double[] totals);
  }

  private static Dots dots(Storage lefts, Storage rights, int depth) {
    if (Precision.isHalf(lefts.dtype())) {
      return new HalfDots(lefts, rights, depth)::dots;
    }
    Row left = Row.wrap(lefts.floats(), 0, depth);
    Row right = Row.wrap(rights.floats(), 0, depth);
    return (leftAt, rightAt, stride, count, totals) -> {
      for (int i = 0; i < count; i++) {
        totals[i] = left.moveTo(leftAt).dot(right.moveTo(rightAt + i * stride));
      }
    };
  }
}
