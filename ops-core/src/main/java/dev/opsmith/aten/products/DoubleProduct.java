package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.DoubleLanes;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import java.util.function.IntSupplier;

/** The faster ways to multiply batches of float64 matrices. */
final class DoubleProduct {
  private static final int BAND = 256;
  private static final int WIDTH = 128;
  private static final int FEWEST_TERMS = 1 << 9;
  private static final double NANOS_PER_TERM = 0.1;

  private DoubleProduct() {}

  /** Adds the products to a row-major result, or returns false if {@link TiledProduct} should. */
  static boolean multiply(Tensor left, Tensor right, Tensor result) {
    if (result.dtype() != DType.FLOAT64
        || result.numel() == 0
        || left.size(2) > Integer.MAX_VALUE - BAND) {
      return false;
    }
    int rows = (int) result.size(1);
    int columns = (int) result.size(2);
    double depth = (double) left.size(2);
    if (Math.min(rows, columns) == 1
        && left.stride(2) == 1
        && (right.stride(1) == 1 || depth == 1)) {
      Parallel.forEach(
          (int) result.numel(),
          NANOS_PER_TERM * depth,
          (first, end) -> dots(left, right, result, first, end));
      return true;
    } else if (!Vectors.isEnabled() || (double) rows * columns * depth < FEWEST_TERMS) {
      return false;
    }
    int down = (rows - 1) / BAND + 1;
    int across = (columns - 1) / WIDTH + 1;
    Parallel.forEachWithScratch(
        (int) result.size(0) * down * across,
        NANOS_PER_TERM * depth * Math.min(rows, BAND) * Math.min(columns, WIDTH),
        () -> {
          Block block = new Block(left, right, result);
          return (first, end) -> {
            for (int i = first; i < end; i++) {
              block.compute(i / across / down, i / across % down * BAND, i % across * WIDTH);
            }
          };
        });
    return true;
  }

  private static void dots(Tensor left, Tensor right, Tensor result, int first, int end) {
    double[] a = left.storage().doubles();
    double[] b = right.storage().doubles();
    int depth = (int) left.size(2);
    long columns = result.size(2);
    DoubleLanes lanes = new DoubleLanes();
    for (int i = first; i < end; i++) {
      long matrix = i / columns / result.size(1);
      result.storage().doubles()[i] =
          lanes.dot(
              a,
              at(left, matrix, i / columns % result.size(1), 0),
              b,
              at(right, matrix, 0, i % columns),
              depth);
    }
  }

  private static int at(Tensor batch, long matrix, long row, long column) {
    return (int)
        (batch.storageOffset()
            + matrix * batch.stride(0)
            + row * batch.stride(1)
            + column * batch.stride(2));
  }

  /**
   * One thread's buffers. They are padded to whole tiles, and what is computed in the padding is
   * dropped.
   */
  private static final class Block implements IntSupplier {
    private final Tensor left;
    private final Tensor right;
    private final Tensor result;
    private final Storage factors =
        Outputs.allocate(DType.FLOAT64, DoubleTile.ROWS, DoubleTile.DEPTH).storage();
    private final Storage terms;
    private final Storage sums;
    private final int pitch;

    /** The next tile, which is kept here so that a call allocates nothing. */
    private int tileDepth;

    private int origin;
    private int corner;

    Block(Tensor left, Tensor right, Tensor result) {
      this.left = left;
      this.right = right;
      this.result = result;
      this.pitch =
          (int) (Math.min(WIDTH, result.size(2)) + DoubleTile.COLUMNS - 1)
              / DoubleTile.COLUMNS
              * DoubleTile.COLUMNS;
      this.terms =
          Outputs.allocate(DType.FLOAT64, Math.min(DoubleTile.DEPTH, left.size(2)), pitch)
              .storage();
      this.sums =
          Outputs.allocate(DType.FLOAT64, Math.min(BAND, result.size(1)) + DoubleTile.ROWS, pitch)
              .storage();
    }

    void compute(int matrix, int firstRow, int firstColumn) {
      int height = (int) Math.min(BAND, result.size(1) - firstRow);
      int width = (int) Math.min(WIDTH, result.size(2) - firstColumn);
      Arrays.fill(sums.doubles(), 0);
      for (int start = 0; start < left.size(2); start += DoubleTile.DEPTH) {
        int depth = (int) Math.min(DoubleTile.DEPTH, left.size(2) - start);
        pack(at(right, matrix, start, firstColumn), depth, width);
        for (int row = 0; row < height; row += DoubleTile.ROWS) {
          for (int i = 0; i < Math.min(DoubleTile.ROWS, height - row); i++) {
            Elements.copy(
                left.storage(),
                at(left, matrix, firstRow + row + i, start),
                (int) left.stride(2),
                factors,
                i * DoubleTile.DEPTH,
                1,
                depth);
          }
          for (int column = 0; column < width; column += DoubleTile.COLUMNS) {
            tileDepth = depth;
            origin = column * depth;
            corner = row * pitch + column;
            Vectors.isolate(this);
          }
        }
      }
      for (int row = 0; row < height; row++) {
        Elements.copy(
            sums,
            row * pitch,
            1,
            result.storage(),
            at(result, matrix, firstRow + row, firstColumn),
            1,
            width);
      }
    }

    @Override
    public int getAsInt() {
      return DoubleTile.add(
          factors.doubles(), tileDepth, terms.doubles(), origin, sums.doubles(), corner, pitch);
    }

    private void pack(int from, int depth, int width) {
      double[] in = right.storage().doubles();
      double[] out = terms.doubles();
      int down = (int) right.stride(1);
      int across = (int) right.stride(2);
      for (int term = 0; term < depth; term++) {
        for (int column = 0; column < width; column++) {
          out[
                  column / DoubleTile.COLUMNS * DoubleTile.COLUMNS * depth
                      + term * DoubleTile.COLUMNS
                      + column % DoubleTile.COLUMNS] =
              in[from + term * down + column * across];
        }
      }
    }
  }
}
