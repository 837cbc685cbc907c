package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of floating-point numbers that are adjacent in memory, with vectorized methods that
 * work on all of them at once. {@link Rows} gives you one for each row of a tensor.
 *
 * <p>A row holds either floats or doubles. If all the rows in a call hold floats, the method is
 * vectorized and computes in float32. Otherwise it uses a plain loop in float64. All the rows in a
 * call must have the same length. A method whose name starts with {@code set} writes to this row,
 * and you may also pass this row as one of its arguments.
 *
 * <p>Sums add the elements in a fixed order, and their error does not grow with the length. No
 * result depends on the vector width or on the number of threads.
 */
public final class Row {
  /** Below this mean, the float32 squares that make it up may have underflowed. */
  private static final double LEAST_MEAN_SQUARE = 1e-30;

  /**
   * If rounding a centre to float moves it by a larger share of the mean square, the sum loses
   * digits.
   */
  private static final double MOST_SHARE_OF_CENTRE = 1e-13;

  private static final int BLOCK = 256;

  private final float @Nullable [] floats;
  private final double @Nullable [] doubles;
  private final int length;
  private final boolean isWritable;

  /** Scratch memory, which a row that threads share cannot have. */
  private final @Nullable FloatLoops loops;

  private int offset;

  Row(Storage storage, int offset, int length, boolean isWritable, @Nullable FloatLoops loops) {
    this.floats = storage.dtype() == DType.FLOAT32 ? storage.floats() : null;
    this.doubles = floats == null ? storage.doubles() : null;
    this.offset = offset;
    this.length = length;
    this.isWritable = isWritable;
    this.loops = loops;
  }

  /**
   * Returns a read-only row with a copy of all the elements of a real floating-point tensor, such
   * as a layer's weights. Threads may share the row.
   */
  public static Row of(Tensor tensor) {
    Arguments.anyFloating(tensor);
    Storage copy =
        tensor.dtype() == DType.FLOAT64
            ? Storage.wrap(DType.FLOAT64, tensor.toDoubleArray())
            : Storage.wrap(DType.FLOAT32, tensor.toFloatArray());
    return new Row(copy, 0, (int) copy.size(), /* isWritable= */ false, null);
  }

  /**
   * Returns a row that is a view of part of an array. Use it in a kernel that splits its data into
   * blocks itself. Only one thread may use the row.
   */
  public static Row wrap(float[] array, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, array.length);
    return new Row(
        Storage.wrap(DType.FLOAT32, array),
        offset,
        length,
        /* isWritable= */ true,
        new FloatLoops());
  }

  /** Moves this row to another offset in the same array, and returns this row. */
  public Row moveTo(int newOffset) {
    offset =
        Objects.checkFromIndexSize(
            newOffset,
            length,
            floats != null ? floats.length : Objects.requireNonNull(doubles).length);
    return this;
  }

  /**
   * Returns the underlying array, so that you can write your own loop. The row starts at {@link
   * #offset}. Throws if the row holds doubles.
   */
  public float[] floats() {
    if (floats == null) {
      throw Arguments.refuse("the row holds doubles, and not floats");
    }
    return floats;
  }

  /** Returns where the row starts in its array. */
  public int offset() {
    return offset;
  }

  /** Returns the number of elements. */
  public int length() {
    return length;
  }

  /** Returns an element. */
  public double get(int index) {
    int at = offset + Objects.checkIndex(index, length);
    return floats != null ? floats[at] : Objects.requireNonNull(doubles)[at];
  }

  /** Sets an element. */
  public void set(int index, double value) {
    checkWritable();
    int at = offset + Objects.checkIndex(index, length);
    if (floats != null) {
      floats[at] = (float) value;
    } else {
      Objects.requireNonNull(doubles)[at] = value;
    }
  }

  /** Returns the sum, even if it is too large for a float. */
  public double sum() {
    double total = floats == null ? Double.NaN : loops().sum(floats, offset, length);
    return Double.isFinite(total) ? total : sumOf(this::get);
  }

  /** Returns the sum of the squares, even if they are too large or too small for a float. */
  public double sumOfSquares() {
    return sumOfSquares(0);
  }

  /**
   * Returns the sum of the squared differences between each element and a centre, such as the mean.
   * The squares may be too large or too small for a float.
   */
  public double sumOfSquares(double centre) {
    double total =
        floats == null
            ? Double.NaN
            : loops().products(floats, offset, floats, offset, length, (float) centre);
    double moved = centre - (float) centre;
    return Double.isFinite(total)
            && total >= Math.max(LEAST_MEAN_SQUARE, moved * moved / MOST_SHARE_OF_CENTRE) * length
        ? total
        : sumOf(i -> (get(i) - centre) * (get(i) - centre));
  }

  /** Returns the dot product with another row, even if it is too large for a float. */
  public double dot(Row other) {
    checkLength(other);
    double total =
        floats != null && other.floats != null
            ? loops().products(floats, offset, other.floats, other.offset, length, 0)
            : Double.NaN;
    return Double.isFinite(total) ? total : sumOf(i -> get(i) * other.get(i));
  }

  /**
   * Returns the largest element. The result is NaN if any element is NaN, and negative infinity if
   * the row is empty.
   */
  public double max() {
    return largest(1);
  }

  /**
   * Returns the smallest element. The result is NaN if any element is NaN, and positive infinity if
   * the row is empty.
   */
  public double min() {
    return -largest(-1);
  }

  /**
   * Returns the logarithm of the sum of the elements' exponentials, without overflow in the
   * intermediate values.
   */
  public double logSumExp() {
    double result = floats == null ? Double.NaN : loops().logSumExp(floats, offset, length);
    if (Double.isFinite(result)) {
      return result;
    }
    double max = max();
    return Double.isFinite(max)
        ? max + DoubleMath.log(sumOf(i -> DoubleMath.exp(get(i) - max)))
        : max;
  }

  /** Sets each element to {@code x * scale}. */
  public void setScaled(Row x, double scale) {
    // Adding a negative zero changes nothing, not even the sign of a zero.
    setAffine(x, 0, scale, -0.0);
  }

  /** Sets each element to {@code x * scale * weight}. */
  public void setScaled(Row x, double scale, Row weights) {
    if (takesFloats(x, weights) && fitsFloat(scale)) {
      loops()
          .scale(
              x.floats(),
              x.offset,
              length,
              (float) scale,
              weights.floats(),
              weights.offset,
              floats(),
              offset);
    } else {
      setEach(i -> x.get(i) * scale * weights.get(i));
    }
  }

  /** Sets each element to {@code (x - shift) * scale + bias}. */
  public void setAffine(Row x, double shift, double scale, double bias) {
    if (takesFloats(x, x) && fitsFloat(scale)) {
      loops()
          .affine(
              x.floats(),
              x.offset,
              length,
              (float) shift,
              (float) scale,
              (float) bias,
              floats(),
              offset);
    } else {
      setEach(i -> (x.get(i) - shift) * scale + bias);
    }
  }

  /** Sets each element to {@code (x - shift) * scale * weight + bias}. */
  public void setAffine(Row x, double shift, double scale, Row weights, Row biases) {
    checkLength(biases);
    if (takesFloats(x, weights) && fitsFloat(scale) && biases.floats != null) {
      loops()
          .affine(
              x.floats(),
              x.offset,
              length,
              (float) shift,
              (float) scale,
              weights.floats(),
              weights.offset,
              biases.floats,
              biases.offset,
              floats(),
              offset);
    } else {
      setEach(i -> (x.get(i) - shift) * scale * weights.get(i) + biases.get(i));
    }
  }

  /** Sets each element to {@code x + scale * y}. */
  public void setSum(Row x, double scale, Row y) {
    if (takesFloats(x, y) && fitsFloat(scale)) {
      loops()
          .addScaled(
              x.floats(), x.offset, length, (float) scale, y.floats(), y.offset, floats(), offset);
    } else {
      setEach(i -> x.get(i) + scale * y.get(i));
    }
  }

  /**
   * Sets this row to the softmax of another. If the largest score is not finite, every element
   * becomes NaN.
   */
  public void setSoftmax(Row scores) {
    if (takesFloats(scores, scores)) {
      loops().softmax(scores.floats(), scores.offset, length, floats(), offset);
    } else {
      double max = scores.max();
      setEach(i -> DoubleMath.exp(scores.get(i) - max));
      setScaled(this, 1 / sum());
    }
  }

  /**
   * Sets this row to the logarithm of the softmax of another, without losing small probabilities.
   */
  public void setLogSoftmax(Row scores) {
    if (takesFloats(scores, scores)) {
      loops().logSoftmax(scores.floats(), scores.offset, length, floats(), offset);
    } else {
      double max = scores.max();
      setAffine(scores, max, 1, -DoubleMath.log(sumOf(i -> DoubleMath.exp(scores.get(i) - max))));
    }
  }

  private double largest(int sign) {
    if (floats != null) {
      return loops().largest(floats, offset, length, sign);
    }
    double largest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < length; i++) {
      largest = Math.max(largest, sign * get(i));
    }
    return largest;
  }

  private double sumOf(IntToDoubleFunction term) {
    return sumOf(term, 0, length);
  }

  private static double sumOf(IntToDoubleFunction term, int from, int count) {
    if (count > BLOCK) {
      return sumOf(term, from, count / 2) + sumOf(term, from + count / 2, count - count / 2);
    }
    double total = 0;
    for (int i = from; i < from + count; i++) {
      total += term.applyAsDouble(i);
    }
    return total;
  }

  private void setEach(IntToDoubleFunction value) {
    for (int i = 0; i < length; i++) {
      set(i, value.applyAsDouble(i));
    }
  }

  /** Checks that this row can be set from two others, and returns whether all three hold floats. */
  private boolean takesFloats(Row a, Row b) {
    checkWritable();
    checkLength(a);
    checkLength(b);
    return floats != null && a.floats != null && b.floats != null;
  }

  /**
   * The scale for a row of tiny or huge elements may be out of range, though the scaled elements
   * are not.
   */
  private static boolean fitsFloat(double scale) {
    return scale == 0
        || (Math.abs(scale) >= Float.MIN_NORMAL && Math.abs(scale) <= Float.MAX_VALUE);
  }

  private void checkWritable() {
    if (!isWritable) {
      throw new IllegalStateException("this row is an input, and cannot be written");
    }
  }

  private void checkLength(Row other) {
    if (other.length != length) {
      throw Arguments.refuse("a row of %s elements meets one of %s", length, other.length);
    }
  }

  private FloatLoops loops() {
    return loops == null ? new FloatLoops() : loops;
  }
}
