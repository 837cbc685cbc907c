package dev.opsmith.aten.products;

import dev.opsmith.kernel.Parallel;
import java.util.function.Supplier;

/** Cuts a batch of products into parts for the threads. */
final class ProductPartition {
  private static final double NANOS_PER_TERM = 0.03;

  /** Reading a term that no other row shares costs as much as this many rows do. */
  private static final int ROWS_PER_READ = 3;

  private ProductPartition() {}

  interface Part {
    void compute(
        FloatProduct product, int matrix, int firstRow, int rows, int firstColumn, int width);
  }

  /** Parts are at most {@code widest} wide, which is a multiple of the panel. */
  static void forEach(int batch, int rows, int depth, int columns, int widest, Part part) {
    forEachWithScratch(batch, rows, depth, columns, widest, () -> part);
  }

  /** Does the same with a part of its own for each thread. */
  static void forEachWithScratch(
      int batch, int rows, int depth, int columns, int widest, Supplier<Part> parts) {
    int threads = Parallel.threads();
    int across = (columns - 1) / widest + 1;
    int down = 1;
    // A part packs its columns and copies its rows, so it is the longer side that is cut further.
    while ((long) batch * across * down < 8L * threads && batch * across * down % threads != 0) {
      if (columns / across >= rows / down) {
        across++;
      } else {
        down++;
      }
    }
    int width = OperandBlock.wholePanels((columns - 1) / across + 1);
    int height = (((rows - 1) / down) / OperandBlock.ROWS + 1) * OperandBlock.ROWS;
    int perRow = (columns - 1) / width + 1;
    int perMatrix = perRow * ((rows - 1) / height + 1);
    Parallel.forEachWithScratch(
        batch * perMatrix,
        NANOS_PER_TERM
            * (Math.min(rows, height) + ROWS_PER_READ)
            * Math.min(columns, width)
            * depth,
        () -> {
          FloatProduct product = new FloatProduct();
          Part part = parts.get();
          return (from, to) -> {
            for (int i = from; i < to; i++) {
              int row = i % perMatrix / perRow * height;
              int column = i % perRow * width;
              part.compute(
                  product,
                  i / perMatrix,
                  row,
                  Math.min(height, rows - row),
                  column,
                  Math.min(width, columns - column));
            }
          };
        });
  }
}
