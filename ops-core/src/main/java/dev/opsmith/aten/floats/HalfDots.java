package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Vectors;

/**
 * Dot products of halves that lie side by side, summed as {@link Row#dot} sums them. An instance is
 * one thread's scratch memory. It remembers the last left operand, because one row of a layer's
 * input meets every row of its weight.
 */
public final class HalfDots {
  /** A row's sum is taken in so many lanes, which are emptied after each block. */
  static final int LANES = 32;

  private static final int BLOCK = 64 * LANES;

  /** The most elements that are converted at a time. */
  private static final int PIECE = 1 << 15;

  private final Storage left;
  private final Storage right;
  private final int length;

  private final Storage lefts;
  private final Storage rights;
  private final Row leftRow;
  private final Row rightRow;
  private final boolean readsInPlace;

  /** {@link #lefts} again, with the even elements of each 32 before the odd ones. */
  private final float[] dealt;

  private final float[] lanes = new float[LANES];
  private int converted = -1;

  public HalfDots(Storage left, Storage right, int length) {
    int room = Math.min(length, PIECE);
    this.left = left;
    this.right = right;
    this.length = length;
    this.readsInPlace = Vectors.isEnabled() && right.dtype() == DType.BFLOAT16;
    this.lefts = Storage.wrap(DType.FLOAT32, new float[room]);
    this.rights = Storage.wrap(DType.FLOAT32, new float[readsInPlace ? 0 : room]);
    this.leftRow = Row.wrap(lefts.floats(), 0, room);
    this.rightRow = Row.wrap(rights.floats(), 0, rights.floats().length);
    this.dealt = new float[readsInPlace ? room - room % LANES : 0];
  }

  public double dot(int leftAt, int rightAt) {
    double total = 0;
    for (int done = 0, count; (count = Math.min(PIECE, length - done)) > 0; done += count) {
      if (converted != leftAt + done || length > PIECE) {
        convert(leftAt + done, count);
      }
      if (readsInPlace) {
        double part = withBfloat16(rightAt + done, count);
        total += Double.isFinite(part) ? part : afterOverflow(rightAt + done, count);
      } else {
        Elements.copy(right, rightAt + done, 1, rights, 0, 1, count);
        total +=
            count == leftRow.length()
                ? leftRow.dot(rightRow)
                : Row.wrap(lefts.floats(), 0, count).dot(Row.wrap(rights.floats(), 0, count));
      }
    }
    return total;
  }

  private void convert(int at, int count) {
    Elements.copy(left, at, 1, lefts, 0, 1, count);
    float[] x = lefts.floats();
    for (int i = 0; i < dealt.length; i++) {
      dealt[i - i % LANES + i % 2 * (LANES / 2) + i % LANES / 2] = x[i];
    }
    converted = at;
  }

  private double withBfloat16(int at, int count) {
    short[] y = right.shortElements();
    double total = 0;
    int done = 0;
    for (int block; (block = Math.min(BLOCK, (count - done) & -LANES)) > 0; done += block) {
      multiply(done, y, at + done, block);
      total += emptyLanes();
    }
    for (; done < count; done++) {
      total += lefts.getDouble(done) * right.getDouble(at + done);
    }
    return total;
  }

  /**
   * A row has a way of its own with sums that are too large, and the result must not depend on
   * which loop ran.
   */
  private double afterOverflow(int at, int count) {
    Storage widened = Storage.wrap(DType.FLOAT32, new float[count]);
    Elements.copy(right, at, 1, widened, 0, 1, count);
    return Row.wrap(lefts.floats(), 0, count).dot(Row.wrap(widened.floats(), 0, count));
  }

  private void multiply(int xAt, short[] y, int yAt, int count) {
    Vectors.isolate(() -> VectorHalfDots.productsWithBfloat16(dealt, xAt, y, yAt, count, lanes));
  }

  /** Adds the lanes in the order that they would have had without being dealt. */
  private double emptyLanes() {
    float[] x = lanes;
    double total = 0;
    for (int even = 0, odd = LANES / 2; odd < LANES; even += 4, odd += 4) {
      total +=
          ((x[even] + x[odd]) + (x[even + 1] + x[odd + 1]))
              + ((x[even + 2] + x[odd + 2]) + (x[even + 3] + x[odd + 3]));
    }
    return total;
  }
}
