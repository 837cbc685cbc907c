package dev.opsmith.kernel;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.shape.LoopNest;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/**
 * A tensor's elements along some of its dimensions, numbered in row-major order, for one position
 * in the others. It reads and writes in place, in any dtype, and is reused from one call of a body
 * to the next.
 */
public final class Line {
  /**
   * A plain sum of this many doubles is good to 1e-13 of their size; blocks are summed with
   * compensation.
   */
  private static final int BLOCK = 256;

  private final Storage storage;
  private final LoopNest nest;
  private final long length;
  private final long runLength;
  private final int stride;
  private int origin;

  /** The evenly spaced stretch that was reached last, which saves a division for each element. */
  private long runStart;

  private int runOffset;

  Line(Storage storage, LoopNest nest) {
    this.storage = storage;
    this.nest = nest;
    this.length = nest.count();
    this.runLength = length == 0 ? 0 : nest.innerSize();
    this.stride = nest.innerStride(0);
  }

  void moveTo(int offset) {
    origin = offset;
    runStart = 0;
    runOffset = offset;
  }

  /** Returns the number of elements. */
  public long length() {
    return length;
  }

  /** Returns the type of the elements. */
  public DType dtype() {
    return storage.dtype();
  }

  /** Returns an element as a double. */
  public double getDouble(long index) {
    return storage.getDouble(offset(index));
  }

  /** Returns an element as a long. */
  public long getLong(long index) {
    return storage.getLong(offset(index));
  }

  /** Sets an element. */
  public void setDouble(long index, double value) {
    storage.setDouble(offset(index), value);
  }

  /** Sets an element. */
  public void setLong(long index, long value) {
    storage.setLong(offset(index), value);
  }

  /** Returns an element as a complex number. The other getters refuse a complex line. */
  public ComplexNumber getComplex(long index) {
    return storage.getComplex(offset(index));
  }

  /** Sets an element. */
  public void setComplex(long index, ComplexNumber value) {
    storage.setComplex(offset(index), value);
  }

  /** Sets an element to one of another line, whatever their dtypes. */
  public void set(long index, Line source, long sourceIndex) {
    storage.set(offset(index), source.storage, source.offset(sourceIndex));
  }

  /** Returns the sum in float64, with an error that does not grow with the length. */
  public double sum() {
    return sum(DoubleUnaryOperator.identity());
  }

  /** Returns the same sum of a function of each element. */
  public double sum(DoubleUnaryOperator term) {
    double total = 0;
    double lost = 0;
    for (long start = 0; start < length; start += BLOCK) {
      double block = 0;
      for (long i = start, end = Math.min(start + BLOCK, length); i < end; i++) {
        block += term.applyAsDouble(getDouble(i));
      }
      double next = total + block;
      lost += Math.abs(total) >= Math.abs(block) ? total - next + block : block - next + total;
      total = next;
    }
    return Double.isFinite(total) ? total + lost : total;
  }

  /** Returns the largest element: NaN if any is, and negative infinity if there are none. */
  public double max() {
    return length == 0 ? Double.NEGATIVE_INFINITY : getDouble(indexOfMax());
  }

  /** Returns the smallest element: NaN if any is, and infinity if there are none. */
  public double min() {
    return length == 0 ? Double.POSITIVE_INFINITY : getDouble(indexOfMin());
  }

  /** Returns where the first NaN is, or else the first of the largest elements. */
  public long indexOfMax() {
    return indexOfExtreme(1);
  }

  /** Returns where the first NaN is, or else the first of the smallest elements. */
  public long indexOfMin() {
    return indexOfExtreme(-1);
  }

  private long indexOfExtreme(int sign) {
    long best = 0;
    if (dtype() == DType.INT64) {
      for (long i = 1; i < length; i++) {
        best = Long.compare(getLong(i), getLong(best)) == sign ? i : best;
      }
      return best;
    }
    double extreme = Double.NEGATIVE_INFINITY;
    for (long i = 0; i < length && !Double.isNaN(extreme); i++) {
      double value = sign * getDouble(i);
      if (!(value <= extreme)) {
        extreme = value;
        best = i;
      }
    }
    return best;
  }

  private int offset(long index) {
    if (index < runStart || index - runStart >= runLength) {
      runStart = Objects.checkIndex(index, length) - index % runLength;
      runOffset = origin + nest.offset(0, runStart);
    }
    return runOffset + (int) (index - runStart) * stride;
  }
}
