package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.floats.SortKeys;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Promotion;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binary search in sorted lines. A NaN is above every number. */
public final class Searching {
  private static final int CHUNK = 512;

  private Searching() {}

  /**
   * Returns where each element would go in a sorted vector, or in the matching line of the last
   * dimension.
   *
   * @param right whether it goes after equal elements
   * @param side "left" or "right", in place of {@code right}
   * @param sorter the positions that would sort the sequence, if it is not sorted
   */
  @Op("searchsorted")
  @Overload("Tensor")
  public static Tensor searchsorted(
      Tensor sortedSequence,
      Tensor self,
      @KeywordOnly @Default("False") boolean outInt32,
      @Default("False") boolean right,
      @Default("None") @Nullable String side,
      @Default("None") @Nullable Tensor sorter) {
    Tensor result = searchShape(sortedSequence, self, outInt32, right, side, sorter);
    DType dtype = Promotion.of(List.of(sortedSequence, self));
    Tensor sequence =
        (sorter == null ? sortedSequence : sortedSequence.gather(-1, sorter)).to(dtype);
    boolean isShared = sequence.dim() == 1;
    Tensor values = (isShared ? self.flatten() : self).to(dtype);
    boolean goesAfter = right || "right".equals(side);
    if (result.numel() > 0) {
      Lines.forEach(
          Arguments.dims(values, -1),
          lines -> search(lines[0], lines[1], goesAfter, lines[2]),
          sequence,
          values,
          result.view(values.shape()));
    }
    return result;
  }

  @Kernel(value = "aten::searchsorted.Tensor", backend = Meta.class)
  static Tensor searchShape(
      Tensor sortedSequence,
      Tensor self,
      boolean outInt32,
      boolean right,
      @Nullable String side,
      @Nullable Tensor sorter) {
    check(
        sortedSequence.dim() == 1
            || (sortedSequence.dim() > 1
                && sortedSequence.dim() == self.dim()
                && Arrays.equals(Sizes.with(sortedSequence, -1, self.size(-1)), self.shape())),
        "the sequence %s must be a vector, or have the leading dimensions of %s",
        sortedSequence,
        self);
    check(
        side == null || side.equals("right") || (side.equals("left") && !right),
        "side is \"%s\", and must be \"right\", or \"left\" without right",
        side);
    check(
        sorter == null
            || (sorter.dtype() == DType.INT64
                && Arrays.equals(sorter.shape(), sortedSequence.shape())),
        "sorter is %s, and must be int64 in the shape of %s",
        sorter,
        sortedSequence);
    RealNumbers.require(sortedSequence);
    RealNumbers.require(self);
    return Outputs.allocateOn(
        sortedSequence.device(), outInt32 ? DType.INT32 : DType.INT64, self.shape());
  }

  /** Does {@code searchsorted} for one number. */
  @Op("searchsorted")
  @Overload("Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor searchsorted(
      Tensor sortedSequence,
      Scalar self,
      @KeywordOnly @Default("False") boolean outInt32,
      @Default("False") boolean right,
      @Default("None") @Nullable String side,
      @Default("None") @Nullable Tensor sorter) {
    return Ops.searchsorted(sortedSequence, Tensor.number(self), outInt32, right, side, sorter);
  }

  /** Returns the number of the bucket that each element is in, between sorted boundaries. */
  @Op("bucketize")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor bucketize(
      Tensor self,
      Tensor boundaries,
      @KeywordOnly @Default("False") boolean outInt32,
      @Default("False") boolean right) {
    check(boundaries.dim() == 1, "the boundaries are %s, and must be a vector", boundaries);
    return Ops.searchsorted(boundaries, self, outInt32, right);
  }

  private static void search(Line sequence, Line values, boolean goesAfter, Line out) {
    int length = (int) sequence.length();
    long[] keys = new long[(int) Math.min(CHUNK, values.length())];
    double[] scratch = new double[keys.length];
    // Reading a long sequence whole would cost more than a few searches do.
    long[] sorted = new long[length <= values.length() * Integer.SIZE ? length : 0];
    SortKeys.read(sequence, 0, false, new double[sorted.length], sorted);
    for (long at = 0; at < values.length(); at += keys.length) {
      for (int i = 0, count = SortKeys.read(values, at, false, scratch, keys); i < count; i++) {
        int low = 0;
        for (int left = length; left > 0; left /= 2) {
          int middle = low + left / 2;
          long key = sorted.length > 0 ? sorted[middle] : SortKeys.at(sequence, middle);
          low += (goesAfter ? key <= keys[i] : key < keys[i]) ? left - left / 2 : 0;
        }
        keys[i] = low;
      }
      out.write(at, keys);
    }
  }
}
