package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.PANEL;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/** A strided matrix of float32, or of halves, which become float32 as they are packed. */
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
    return from(row, 0);
  }

  public int at(int row, int column) {
    return offset + row * rowStride + column * columnStride;
  }

  private boolean isDense(int columns) {
    return columnStride == 1 && rowStride == columns;
  }

  public boolean isHalf() {
    return storage.dtype() != DType.FLOAT32;
  }

  /** Copies the first rows and columns to another matrix, which may have another dtype. */
  public void copyTo(FloatMatrix target, int rows, int columns) {
    if (isDense(columns) && target.isDense(columns)) {
      Elements.copy(storage, offset, 1, target.storage, target.offset, 1, rows * columns);
      return;
    }
    for (int row = 0; row < rows; row++) {
      Elements.copy(
          storage,
          at(row, 0),
          columnStride,
          target.storage,
          target.at(row, 0),
          target.columnStride,
          columns);
    }
  }

  /**
   * As the left operand: copies part of some rows, with {@link OperandBlock#DEPTH} places for each.
   */
  void loadFactors(int firstRow, int height, int start, int depth, float[] factors) {
    if (isHalf()) {
      from(firstRow, start)
          .copyTo(
              new FloatMatrix(Storage.wrap(DType.FLOAT32, factors), 0, OperandBlock.DEPTH, 1),
              height,
              depth);
      return;
    }
    float[] array = storage.floats();
    if (columnStride == 1) {
      for (int row = 0; row < height; row++) {
        System.arraycopy(
            array, at(firstRow + row, start), factors, row * OperandBlock.DEPTH, depth);
      }
      return;
    }
    // Term by term, so that a transposed operand gives each of its cache lines up at once.
    for (int term = 0; term < depth; term++) {
      int from = at(firstRow, start + term);
      for (int row = 0; row < OperandBlock.ROWS && row < height; row++) {
        factors[row * OperandBlock.DEPTH + term] = array[from + row * rowStride];
      }
    }
  }

  public FloatMatrix from(int row, int column) {
    return new FloatMatrix(storage, at(row, column), rowStride, columnStride);
  }

  /** As the right operand for this many rows. Packing pays if they are several, and it is wide. */
  OperandBlock.Source blocks(int leftRows) {
    if (isHalf()) {
      return (block, firstRow, depth, firstColumn, width) ->
          packHalves(
              firstRow,
              depth,
              firstColumn,
              width,
              block.pack(depth, width),
              block.origin,
              block.strip());
    }
    float[] array = storage.floats();
    boolean isFew = leftRows < FloatProduct.FEW_ROWS;
    return (block, firstRow, depth, firstColumn, width) -> {
      if (columnStride == 1
          && (isFew
              || (rowStride <= OperandBlock.WIDTH / 2
                  && OperandBlock.wholeTiles(width)
                      <= array.length - at(firstRow + depth - 1, firstColumn)))) {
        block.useInPlace(array, at(firstRow, firstColumn), rowStride, depth);
        block.packFor(leftRows, depth, width);
      } else {
        pack(firstRow, depth, firstColumn, width, block.pack(depth, width), block.origin);
      }
    };
  }

  /** The same; but a program's weight is packed once, for every run. */
  OperandBlock.Source blocks(int leftRows, int rows, int columns) {
    float[] packed = leftRows < FloatProduct.FEW_ROWS ? null : keptPacked(rows, columns);
    return packed == null
        ? blocks(leftRows)
        : OperandBlock.inPacked(packed, 0, rows, columns, leftRows);
  }

  /**
   * Null unless this is a program's weight, and worth keeping in that form. Halves never are: they
   * were chosen to save memory.
   */
  float @Nullable [] keptPacked(int rows, int columns) {
    boolean isWorthKeeping =
        Vectors.isEnabled()
            && !isHalf()
            && columns >= OperandBlock.NARROW
            && (long) rows * OperandBlock.wholePanels(columns)
                <= Math.min(2 * storage.size(), 1 << 30);
    return isWorthKeeping
        ? PackedWeights.of(
            storage,
            new PackedWeights.Key(offset, rowStride, columnStride, rows, columns),
            () -> packWhole(rows, columns, new float[rows * OperandBlock.wholePanels(columns)], 0))
        : null;
  }

  /**
   * Packs the first rows and columns of a float32 matrix into an array from a place on, and returns
   * the array.
   */
  float[] packWhole(int rows, int columns, float[] packed, int start) {
    for (int row = 0; row < rows; row += OperandBlock.DEPTH) {
      pack(
          row,
          Math.min(OperandBlock.DEPTH, rows - row),
          0,
          columns,
          packed,
          start + row * OperandBlock.wholePanels(columns));
    }
    return packed;
  }

  /** Converts a strip at a time, along whichever of its sides lies in one stretch of storage. */
  private void packHalves(
      int firstRow,
      int depth,
      int firstColumn,
      int width,
      float[] packed,
      int start,
      Storage strip) {
    if (rowStride == 1) {
      FloatMatrix columns = new FloatMatrix(strip, 0, depth, 1);
      int column = 0;
      for (;
          storage.dtype() == DType.BFLOAT16 && column + OperandBlock.STRIP <= width;
          column += OperandBlock.STRIP) {
        for (int first = column; first < column + OperandBlock.STRIP; first += 4) {
          packFour(
              storage.shortElements(),
              at(firstRow, firstColumn + first),
              depth,
              packed,
              start + OperandBlock.place(0, first, depth));
        }
      }
      for (; column < width; column += OperandBlock.STRIP) {
        int count = Math.min(OperandBlock.STRIP, width - column);
        from(firstRow, firstColumn + column).transposed().copyTo(columns, count, depth);
        columns
            .transposed()
            .pack(0, depth, 0, count, packed, start + OperandBlock.place(0, column, depth));
      }
      return;
    }
    for (int row = 0; row < depth; row++) {
      Elements.copy(storage, at(firstRow + row, firstColumn), columnStride, strip, 0, 1, width);
      for (int column = 0; column < width; column += PANEL) {
        System.arraycopy(
            strip.floats(),
            column,
            packed,
            start + OperandBlock.place(row, column, depth),
            Math.min(PANEL, width - column));
      }
    }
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

  /** A bfloat16 is the upper half of a float, so it needs no pass of its own. */
  private void packFour(short[] bits, int from, int depth, float[] packed, int to) {
    int second = from + columnStride;
    int third = second + columnStride;
    int fourth = third + columnStride;
    for (int row = 0; row < depth; row++) {
      packed[to + row * PANEL] = Float.intBitsToFloat(bits[from + row] << 16);
      packed[to + row * PANEL + 1] = Float.intBitsToFloat(bits[second + row] << 16);
      packed[to + row * PANEL + 2] = Float.intBitsToFloat(bits[third + row] << 16);
      packed[to + row * PANEL + 3] = Float.intBitsToFloat(bits[fourth + row] << 16);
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
