package dev.opsmith.kernel;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.shape.LoopNest;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A view of a tensor's elements along some dimensions, at one position in the other dimensions. For
 * example, the lines along the last dimension of a matrix are its rows.
 *
 * <p>The elements are numbered in row-major order, and may have any dtype. A line reads and writes
 * the tensor's storage directly. Do not keep a line after your callback returns, because {@link
 * Lines} and {@link Reduce} reuse it for the next position.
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
  private double[] scratch = {};

  /**
   * The array that was last read into or written from. Wrapping it anew would allocate for each
   * block.
   */
  private @Nullable Storage wrapped;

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

  /**
   * Copies elements into an array, starting at index {@code from} of this line, and returns how
   * many it copied. It stops at the end of the line or of the array. This is much faster than
   * reading the elements one at a time.
   */
  public int read(long from, double[] into) {
    return transfer(from, wrap(DType.FLOAT64, into), into.length, /* isWrite= */ false);
  }

  /** Copies elements into an array of longs, in the same way as {@link #read(long, double[])}. */
  public int read(long from, long[] into) {
    return transfer(from, wrap(DType.INT64, into), into.length, /* isWrite= */ false);
  }

  /**
   * Copies an array into this line, starting at index {@code from} of the line. It stops at the end
   * of the line or of the array.
   */
  public void write(long from, double[] values) {
    transfer(from, wrap(DType.FLOAT64, values), values.length, /* isWrite= */ true);
  }

  /** Copies an array of longs into this line, in the same way as {@link #write(long, double[])}. */
  public void write(long from, long[] values) {
    transfer(from, wrap(DType.INT64, values), values.length, /* isWrite= */ true);
  }

  /** Sets an element. */
  public void setLong(long index, long value) {
    storage.setLong(offset(index), value);
  }

  /** Returns an element as a complex number. The other getters throw if the line is complex. */
  public ComplexNumber getComplex(long index) {
    return storage.getComplex(offset(index));
  }

  /** Sets an element. */
  public void setComplex(long index, ComplexNumber value) {
    storage.setComplex(offset(index), value);
  }

  /** Copies one element from another line, and casts it to this line's dtype. */
  public void set(long index, Line source, long sourceIndex) {
    storage.set(offset(index), source.storage, source.offset(sourceIndex));
  }

  /** Returns the sum in float64, with an error that does not grow with the length. */
  public double sum() {
    return sum(DoubleUnaryOperator.identity());
  }

  /**
   * Applies a function to each element, and returns the sum with the same accuracy as {@link
   * #sum()}.
   */
  public double sum(DoubleUnaryOperator term) {
    double total = 0;
    double lost = 0;
    double[] values = scratch();
    for (long start = 0; start < length; start += BLOCK) {
      double block = 0;
      for (int i = 0, count = read(start, values); i < count; i++) {
        block += term.applyAsDouble(values[i]);
      }
      double next = total + block;
      lost += Math.abs(total) >= Math.abs(block) ? total - next + block : block - next + total;
      total = next;
    }
    return Double.isFinite(total) ? total + lost : total;
  }

  /**
   * Returns the largest element. The result is NaN if any element is NaN, and negative infinity if
   * the line is empty.
   */
  public double max() {
    return length == 0 ? Double.NEGATIVE_INFINITY : getDouble(indexOfMax());
  }

  /**
   * Returns the smallest element. The result is NaN if any element is NaN, and positive infinity if
   * the line is empty.
   */
  public double min() {
    return length == 0 ? Double.POSITIVE_INFINITY : getDouble(indexOfMin());
  }

  /** Returns the index of the first largest element, or of the first NaN if there is one. */
  public long indexOfMax() {
    return indexOfExtreme(1);
  }

  /** Returns the index of the first smallest element, or of the first NaN if there is one. */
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
    double[] values = scratch();
    for (long start = 0; start < length; start += BLOCK) {
      for (int i = 0, count = read(start, values); i < count; i++) {
        double value = sign * values[i];
        if (!(value <= extreme)) {
          if (Double.isNaN(value)) {
            return start + i;
          }
          extreme = value;
          best = start + i;
        }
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

  private int transfer(long from, Storage array, int most, boolean isWrite) {
    if (storage.dtype().isComplex() && !isWrite && length > 0) {
      getDouble(0); // This refuses, where a copy would drop the imaginary parts.
    }
    int count = (int) Math.min(most, length - Objects.checkIndex(from, length + 1));
    for (int done = 0, piece; done < count; done += piece) {
      int at = offset(from + done);
      piece = (int) Math.min(count - done, runStart + runLength - from - done);
      if (isWrite) {
        Elements.copy(array, done, 1, storage, at, stride, piece);
      } else {
        Elements.copy(storage, at, stride, array, done, 1, piece);
      }
    }
    return count;
  }

  private double[] scratch() {
    if (scratch.length == 0) {
      scratch = new double[(int) Math.min(BLOCK, length)];
    }
    return scratch;
  }

  private Storage wrap(DType dtype, Object array) {
    if (wrapped == null || wrapped.array() != array) {
      wrapped = Storage.wrap(dtype, array);
    }
    return wrapped;
  }
}
