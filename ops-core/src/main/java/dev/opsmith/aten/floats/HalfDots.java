package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Dot products of halves that lie side by side, summed as {@link Row#dot} sums them. An instance
 * uses its thread's scratch memory. It remembers the last left operand, because one row of a
 * layer's input meets every row of its weight.
 */
final class HalfDots implements Dots, IntSupplier {
  /** The most rows that are multiplied at a time. */
  private static final int MOST_ROWS = 64;

  /** A row's sum is taken in so many lanes, which are emptied after each block. */
  static final int LANES = 32;

  private static final int BLOCK = 64 * LANES;

  /** The most elements that are converted at a time. */
  private static final int PIECE = 1 << 15;

  private static final ThreadLocal<double[]> TOTALS =
      ThreadLocal.withInitial(() -> new double[MOST_ROWS]);

  private final Storage left;
  private final Storage right;
  private final int length;
  private final Storage lefts;
  private final Storage rights;

  private final boolean readsInPlace;

  /** {@link #lefts} again, with the even elements of each 32 before the odd ones. */
  private final float[] dealt;

  private final float[] lanes = Scratch.LANES.floats(MOST_ROWS * LANES / 2);
  private final double[] totals = TOTALS.get();
  private int converted = -1;
  private @Nullable Row leftRow;
  private @Nullable Row rightRow;

  // The arguments of the vector loop. A lambda that captured them would be allocated for each call.
  private int nextLeft;
  private int nextRight;
  private int nextStride;
  private int nextRows;
  private int nextCount;

  HalfDots(Storage left, Storage right, int length) {
    this.left = left;
    this.right = right;
    this.length = length;
    this.readsInPlace = Vectors.isEnabled() && right.dtype() == DType.BFLOAT16;
    int room = Math.min(length, PIECE);
    this.lefts = Storage.wrap(DType.FLOAT32, Scratch.LEFT.floats(room));
    this.rights = Storage.wrap(DType.FLOAT32, Scratch.RIGHT.floats(room));
    this.dealt = Scratch.DEALT.floats(room);
  }

  @Override
  public void add(int leftAt, int rightAt, int stride, int rows, float[] sums, int at) {
    for (int done = 0, count; (count = Math.min(MOST_ROWS, rows - done)) > 0; done += count) {
      setTotals(leftAt, rightAt + done * stride, stride, count);
      for (int i = 0; i < count; i++) {
        sums[at + done + i] += (float) totals[i];
      }
    }
  }

  @Override
  public int getAsInt() {
    return VectorHalfDots.productsWithBfloat16(
        dealt, nextLeft, right.shortElements(), nextRight, nextStride, nextRows, nextCount, lanes);
  }

  private void setTotals(int leftAt, int rightAt, int stride, int rows) {
    Arrays.fill(totals, 0, rows, 0);
    for (int done = 0, count; (count = Math.min(PIECE, length - done)) > 0; done += count) {
      if (converted != leftAt + done || length > PIECE) {
        convert(leftAt + done, count);
      }
      double[] parts = done == 0 ? totals : new double[rows];
      if (readsInPlace) {
        addBfloat16(rightAt + done, stride, rows, count, parts);
      }
      for (int row = 0; row < rows; row++) {
        // A row has a way of its own with sums that are too large, and the result must not depend
        // on which loop ran.
        double part =
            readsInPlace && Double.isFinite(parts[row])
                ? parts[row]
                : afterWidening(rightAt + done + row * stride, count);
        totals[row] = done == 0 ? 0 + part : totals[row] + part;
      }
    }
  }

  private void convert(int at, int count) {
    Elements.copy(left, at, 1, lefts, 0, 1, count);
    float[] x = lefts.floats();
    for (int start = 0; readsInPlace && start + LANES <= count; start += LANES) {
      for (int i = 0; i < LANES / 2; i++) {
        dealt[start + i] = x[start + 2 * i];
        dealt[start + LANES / 2 + i] = x[start + 2 * i + 1];
      }
    }
    converted = at;
  }

  private void addBfloat16(int at, int stride, int rows, int count, double[] parts) {
    int done = 0;
    for (int block; (block = Math.min(BLOCK, (count - done) & -LANES)) > 0; done += block) {
      multiply(done, at + done, stride, rows, block);
      for (int row = 0; row < rows; row++) {
        parts[row] += emptyLanes(row * LANES / 2);
      }
    }
    for (; done < count; done++) {
      for (int row = 0; row < rows; row++) {
        parts[row] += lefts.getDouble(done) * right.getDouble(at + row * stride + done);
      }
    }
  }

  private double afterWidening(int at, int count) {
    Elements.copy(right, at, 1, rights, 0, 1, count);
    if (leftRow == null || rightRow == null || leftRow.length() != count) {
      leftRow = Row.wrap(lefts.floats(), 0, count);
      rightRow = Row.wrap(rights.floats(), 0, count);
    }
    return leftRow.dot(rightRow);
  }

  private void multiply(int xAt, int yAt, int stride, int rows, int count) {
    nextLeft = xAt;
    nextRight = yAt;
    nextStride = stride;
    nextRows = rows;
    nextCount = count;
    Vectors.isolate(this);
  }

  private double emptyLanes(int from) {
    double total = 0;
    for (int i = from; i < from + LANES / 2; i += 4) {
      total += (lanes[i] + lanes[i + 1]) + (lanes[i + 2] + lanes[i + 3]);
    }
    return total;
  }
}
