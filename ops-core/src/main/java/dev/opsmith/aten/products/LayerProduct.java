package dev.opsmith.aten.products;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Epilogue;
import dev.opsmith.kernel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * A float32 product with its bias and its epilogue. It takes a band of rows at a time, which stays
 * in the cache from the bias to the epilogue.
 */
final class LayerProduct {
  private static final int MOST_SUMS = 1 << 16;
  private static final int MOST_ROWS = 80 * OperandBlock.ROWS;
  private static final float[] ZEROS = new float[OperandBlock.WIDTH];

  private LayerProduct() {}

  /**
   * Sets a matrix whose columns are adjacent. There is at least one term in each sum.
   *
   * @param bias null, or a matrix of one row
   */
  static void run(
      FloatProduct.Factors left,
      FloatMatrix right,
      @Nullable FloatMatrix bias,
      FloatMatrix out,
      int rows,
      int depth,
      int columns,
      Epilogue epilogue) {
    OperandBlock.Source blocks = right.blocks(rows, depth, columns);
    // A block that has to be packed should serve as many rows as it can.
    boolean isBanded =
        columns <= OperandBlock.WIDTH / 2
            || (rows >= FloatProduct.FEW_ROWS && right.keptPacked(depth, columns) != null);
    ProductPartition.forEachWithScratch(
        1,
        rows,
        depth,
        columns,
        OperandBlock.WIDTH,
        () -> {
          Parallel.Range finish = epilogue.newLoop();
          return (product, matrix, firstRow, height, column, width) -> {
            int bands = isBanded ? (height - 1) / Math.min(MOST_ROWS, MOST_SUMS / width) + 1 : 1;
            int band = ((height - 1) / bands / OperandBlock.ROWS + 1) * OperandBlock.ROWS;
            for (int row = firstRow; row < firstRow + height; row += band) {
              int count = Math.min(band, firstRow + height - row);
              product.set(
                  left,
                  row,
                  count,
                  blocks,
                  depth,
                  column,
                  width,
                  bias == null ? ZEROS : bias.storage().floats(),
                  bias == null ? 0 : bias.at(0, column),
                  out);
              int joined = width == out.rowStride() ? count : 1;
              for (int i = 0; i < count; i += joined) {
                finish.run(out.at(row + i, column), out.at(row + i, column) + joined * width);
              }
            }
          };
        });
  }

  /** Returns a contiguous vector as a matrix of one row. */
  static @Nullable FloatMatrix asRow(@Nullable Tensor bias) {
    return bias == null ? null : new FloatMatrix(bias.storage(), (int) bias.storageOffset(), 0, 1);
  }
}
