package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.PANEL;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/** A strided matrix of floats. */
public record FloatMatrix(Storage storage, int offset, int rowStride, int columnStride) {
  /** One of a tensor's matrices, numbered in row-major order. */
  public static FloatMatrix of(Tensor batch, int matrix) {
    long offset = batch.storageOffset();
    long rest = matrix;
    for (int dim = batch.dim() - 3; dim >= 0; dim--) {
      offset += rest % batch.size(dim) * batch.stride(dim);
      rest /= batch.size(dim);
    }
    return new FloatMatrix(
        batch.storage(), (int) offset, (int) batch.stride(-2), (int) batch.stride(-1));
  }

  public FloatMatrix transposed() {
    return new FloatMatrix(storage, offset, columnStride, rowStride);
  }

  public FloatMatrix fromRow(int row) {
    return new FloatMatrix(storage, at(row, 0), rowStride, columnStride);
  }

  public int at(int row, int column) {
    return offset + row * rowStride + column * columnStride;
  }

  /** As the right operand for this many rows. Packing pays if they are several, and it is wide. */
  OperandBlock.Source blocks(int leftRows) {
    float[] array = storage.floats();
    boolean isFew = leftRows < FloatProduct.FEW_ROWS;
    return (block, firstRow, depth, firstColumn, width) -> {
      if (columnStride == 1
          && (isFew
              || (rowStride <= OperandBlock.WIDTH / 2
                  && OperandBlock.wholeTiles(width)
                      <= array.length - at(firstRow + depth - 1, firstColumn)))) {
        block.useInPlace(array, at(firstRow, firstColumn), rowStride, depth);
      } else {
        pack(firstRow, depth, firstColumn, width, block.pack(depth, width), 0);
      }
    };
  }

  /** The same; but a program's weight is packed once, for every run. */
  OperandBlock.Source blocks(int leftRows, int rows, int columns) {
    float[] packed = leftRows < FloatProduct.FEW_ROWS ? null : keptPacked(rows, columns);
    int width = OperandBlock.wholePanels(columns);
    return packed == null
        ? blocks(leftRows)
        : (block, firstRow, depth, firstColumn, unused) ->
            block.usePacked(packed, firstRow * width + firstColumn * depth, depth);
  }

  /** Null unless this is a program's weight, and worth keeping in that form. */
  float @Nullable [] keptPacked(int rows, int columns) {
    boolean isWorthKeeping =
        Vectors.isEnabled()
            && columns >= OperandBlock.NARROW
            && (long) rows * OperandBlock.wholePanels(columns)
                <= Math.min(2 * storage.size(), 1 << 30);
    return isWorthKeeping
        ? PackedWeights.of(
            storage,
            new PackedWeights.Key(offset, rowStride, columnStride, rows, columns),
            () -> packWhole(rows, columns))
        : null;
  }

  private float[] packWhole(int rows, int columns) {
    float[] packed = new float[rows * OperandBlock.wholePanels(columns)];
    for (int row = 0; row < rows; row += OperandBlock.DEPTH) {
      pack(
          row,
          Math.min(OperandBlock.DEPTH, rows - row),
          0,
          columns,
          packed,
          row * OperandBlock.wholePanels(columns));
    }
    return packed;
  }

  private void pack(
      int firstRow, int depth, int firstColumn, int width, float[] packed, int start) {
    float[] array = storage.floats();
    if (columnStride == 1) {
      int from = at(firstRow, firstColumn);
      int done =
          Vectors.isEnabled()
              ? Vectors.isolate(
                  () -> VectorRows.pack(array, from, rowStride, depth, width, packed, start))
              : 0;
      for (int column = done; column < width; column += PANEL) {
        for (int row = 0; row < depth; row++) {
          System.arraycopy(
              array,
              from + row * rowStride + column,
              packed,
              start + OperandBlock.place(row, column, depth),
              Math.min(PANEL, width - column));
        }
      }
      return;
    }
    int column = 0;
    // Four at a time, so that each visit to a row of the panel does more.
    for (; rowStride == 1 && column + 4 <= width; column += 4) {
      packFour(
          array,
          at(firstRow, firstColumn + column),
          depth,
          packed,
          start + OperandBlock.place(0, column, depth));
    }
    for (; column < width; column++) {
      int from = at(firstRow, firstColumn + column);
      int to = start + OperandBlock.place(0, column, depth);
      for (int row = 0; row < depth; row++) {
        packed[to + row * PANEL] = array[from + row * rowStride];
      }
    }
  }

  private void packFour(float[] array, int from, int depth, float[] packed, int to) {
    int second = from + columnStride;
    int third = second + columnStride;
    int fourth = third + columnStride;
    for (int row = 0; row < depth; row++) {
      packed[to + row * PANEL] = array[from + row];
      packed[to + row * PANEL + 1] = array[second + row];
      packed[to + row * PANEL + 2] = array[third + row];
      packed[to + row * PANEL + 3] = array[fourth + row];
    }
  }
}
