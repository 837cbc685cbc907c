package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;

/**
 * Multiplies batches of float64 or integer matrices, one tile of the result at a time. Each sum is
 * taken in float64 or int64, in an order that depends on its length alone.
 */
final class TiledProduct {
  private static final int ROWS = 128;
  private static final int COLUMNS = 256;
  private static final int DEPTH = 64;
  private static final double NANOS_PER_TERM = 0.3;

  private final StridedMatrices left;
  private final StridedMatrices right;
  private final Storage result;
  private final int rows;
  private final int columns;
  private final int depth;

  private TiledProduct(StridedMatrices left, StridedMatrices right, Tensor result, int depth) {
    this.left = left;
    this.right = right;
    this.result = result.storage();
    this.rows = (int) result.size(1);
    this.columns = (int) result.size(2);
    this.depth = depth;
  }

  /** Fills a new row-major result of three dimensions with sums of {@code depth} terms. */
  static void multiply(StridedMatrices left, StridedMatrices right, long depth, Tensor result) {
    if (result.numel() > 0) {
      check(depth <= Integer.MAX_VALUE - DEPTH, "sums of %s terms are too long", depth);
      new TiledProduct(left, right, result, (int) depth).run((int) result.size(0));
    }
  }

  private void run(int batch) {
    int down = (rows - 1) / ROWS + 1;
    int across = (columns - 1) / COLUMNS + 1;
    double terms = (double) Math.min(rows, ROWS) * Math.min(columns, COLUMNS) * depth;
    Parallel.forEachWithScratch(
        batch * down * across,
        NANOS_PER_TERM * terms,
        () -> {
          Tile tile = result.dtype().isFloatingPoint() ? new RealTile() : new WholeTile();
          return (from, to) -> {
            for (int i = from; i < to; i++) {
              tile.compute(i / across / down, i / across % down * ROWS, i % across * COLUMNS);
            }
          };
        });
  }

  /** One thread's scratch memory, and the loops that do not depend on the dtype. */
  private abstract class Tile {
    final int[] offsets = new int[Math.max(Math.min(columns, COLUMNS), Math.min(depth, DEPTH))];

    void compute(int matrix, int firstRow, int firstColumn) {
      int height = Math.min(ROWS, rows - firstRow);
      int width = Math.min(COLUMNS, columns - firstColumn);
      for (int start = 0; start < depth; start += DEPTH) {
        int terms = Math.min(DEPTH, depth - start);
        for (int term = 0; term < terms; term++) {
          right.locate(matrix, start + term, firstColumn, width, offsets);
          loadRight(term, width);
        }
        for (int row = 0; row < height; row++) {
          left.locate(matrix, firstRow + row, start, terms, offsets);
          addToRow(row, terms, width);
        }
      }
      for (int row = 0; row < height; row++) {
        drainRow(row, (matrix * rows + firstRow + row) * columns + firstColumn, width);
      }
    }

    abstract void loadRight(int term, int width);

    /** Adds each loaded row, times the left element at its offset. */
    abstract void addToRow(int row, int terms, int width);

    /** Stores a row of sums, and clears it for the next tile. */
    abstract void drainRow(int row, int at, int width);
  }

  /** Each row is an array of its own: C2 only vectorizes a loop whose arrays share their index. */
  private final class RealTile extends Tile {
    private final double[][] loaded =
        new double[Math.min(depth, DEPTH)][Math.min(columns, COLUMNS)];
    private final double[][] sums = new double[Math.min(rows, ROWS)][Math.min(columns, COLUMNS)];

    @Override
    void loadRight(int term, int width) {
      Storage source = right.storage();
      for (int i = 0; i < width; i++) {
        loaded[term][i] = offsets[i] == StridedMatrices.ZERO ? 0 : source.getDouble(offsets[i]);
      }
    }

    @Override
    void addToRow(int row, int terms, int width) {
      Storage source = left.storage();
      for (int term = 0; term < terms; term++) {
        addScaled(sums[row], source.getDouble(offsets[term]), loaded[term], width);
      }
    }

    @Override
    void drainRow(int row, int at, int width) {
      for (int i = 0; i < width; i++) {
        result.setDouble(at + i, sums[row][i]);
      }
      Arrays.fill(sums[row], 0);
    }

    private static void addScaled(double[] sums, double factor, double[] terms, int width) {
      for (int i = 0; i < width; i++) {
        sums[i] += factor * terms[i];
      }
    }
  }

  private final class WholeTile extends Tile {
    private final long[][] loaded = new long[Math.min(depth, DEPTH)][Math.min(columns, COLUMNS)];
    private final long[][] sums = new long[Math.min(rows, ROWS)][Math.min(columns, COLUMNS)];

    @Override
    void loadRight(int term, int width) {
      for (int i = 0; i < width; i++) {
        loaded[term][i] =
            offsets[i] == StridedMatrices.ZERO ? 0 : right.storage().getLong(offsets[i]);
      }
    }

    @Override
    void addToRow(int row, int terms, int width) {
      for (int term = 0; term < terms; term++) {
        long factor = left.storage().getLong(offsets[term]);
        for (int i = 0; i < width; i++) {
          sums[row][i] += factor * loaded[term][i];
        }
      }
    }

    @Override
    void drainRow(int row, int at, int width) {
      for (int i = 0; i < width; i++) {
        result.setLong(at + i, sums[row][i]);
      }
      Arrays.fill(sums[row], 0);
    }
  }
}
