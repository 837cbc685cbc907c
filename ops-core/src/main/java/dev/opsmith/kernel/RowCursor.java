package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.LoopNest;
import org.jspecify.annotations.Nullable;

/**
 * Gives one thread the rows of one tensor, a batch at a time. Rows that have to be copied are
 * copied together, piece by piece, because neighbouring columns of a matrix share their cache
 * lines.
 */
final class RowCursor {
  private static final int MOST_ROWS = 16;
  private static final int MOST_ELEMENTS = 1 << 16;
  private static final int PIECE = 32;

  private final Tensor tensor;
  private final LoopNest nest;
  private final boolean isOutput;
  private final int length;
  private final int[] origins;
  private final @Nullable Storage copies;
  private final Row row;

  RowCursor(Tensor tensor, LoopNest nest, boolean isOutput, int batch, FloatLoops loops) {
    this.tensor = tensor;
    this.nest = nest;
    this.isOutput = isOutput;
    this.length = (int) nest.count();
    this.origins = new int[batch];
    boolean isAdjacent =
        length == 1 || (length > 1 && nest.innerSize() == length && nest.innerStride(0) == 1);
    this.copies =
        isAdjacent && tensor.dtype() == tensor.dtype().computeType()
            ? null
            : Tensor.zeros(tensor.dtype().computeType(), batch, length).storage();
    this.row = new Row(copies == null ? tensor.storage() : copies, 0, length, isOutput, loops);
  }

  /** Takes the elements in one row of all tensors together. */
  static int batchFor(double elements, long rows) {
    return (int)
        Math.max(
            1, Math.min((double) Math.min(MOST_ROWS, rows), MOST_ELEMENTS / Math.max(1, elements)));
  }

  void open(LoopNest positions, int number, int first, int count) {
    for (int i = 0; i < count; i++) {
      origins[i] = (int) tensor.storageOffset() + positions.offset(number, first + i);
    }
    if (copies != null && !isOutput) {
      transfer(copies, count);
    }
  }

  Row row(int inBatch) {
    return row.moveTo(copies == null ? origins[inBatch] : inBatch * length);
  }

  void close(int count) {
    if (copies != null && isOutput) {
      transfer(copies, count);
    }
  }

  private void transfer(Storage buffer, int rows) {
    int stride = nest.innerStride(0);
    for (int done = 0, count; done < length; done += count) {
      count =
          (int) Math.min(stride == 1 ? length : PIECE, nest.innerSize() - done % nest.innerSize());
      int inRow = nest.offset(0, done);
      for (int i = 0; i < rows; i++) {
        if (isOutput) {
          Elements.copy(
              buffer, i * length + done, 1, tensor.storage(), origins[i] + inRow, stride, count);
        } else {
          Elements.copy(
              tensor.storage(), origins[i] + inRow, stride, buffer, i * length + done, 1, count);
        }
      }
    }
  }
}
