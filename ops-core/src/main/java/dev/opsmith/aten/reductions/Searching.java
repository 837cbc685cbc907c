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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(name = "outInt32", text = "whether the result is int32 and not int64")
@ParamDoc(
    name = "right",
    text = "whether a value goes after the elements that equal it, and not before them")
@ParamDoc(
    name = "side",
    text =
        "another way to give {@code right}: {@code \"right\"} means true, {@code \"left\"}"
            + " means false and cannot be combined with a true {@code right}, and null leaves"
            + " the choice to {@code right}")
@ParamDoc(
    name = "sorter",
    text =
        "the int64 indices that sort the sequence along its last dimension, with the"
            + " shape of {@code sortedSequence}; null means that it is sorted already")
public final class Searching {
  private static final int CHUNK = 512;

  private Searching() {}

  /**
   * Finds the index at which each value would be inserted into a sorted sequence to keep it sorted.
   * It uses binary search, and NaN counts as larger than every number.
   *
   * @param sortedSequence a vector of shape {@code [n]} in ascending order, or a batch of them of
   *     shape {@code [..., n]}
   * @param self the values to look for: of any shape if the sequence is a vector, and otherwise of
   *     shape {@code [..., m]} with the same leading dimensions as the sequence
   * @return the indices, from 0 to {@code n}, in an int64 or int32 tensor with the shape of {@code
   *     self}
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

  /**
   * Finds the index at which a number would be inserted into a sorted vector to keep it sorted. It
   * uses binary search, and NaN counts as larger than every number.
   *
   * @param sortedSequence a vector of shape {@code [n]} in ascending order
   * @param self the number to look for
   * @return the index, from 0 to {@code n}, in an int64 or int32 tensor with no dimensions
   */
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

  /**
   * Finds the bucket that each element falls into, given the sorted boundaries between the buckets.
   * Bucket 0 lies below the first boundary, and bucket {@code n} above the last. NaN counts as
   * larger than every number.
   *
   * @param self the values to put into buckets, of any shape
   * @param boundaries a vector of shape {@code [n]} in ascending order
   * @param right whether a value that equals a boundary goes into the bucket above it, and not the
   *     one below
   * @return the bucket numbers, from 0 to {@code n}, in an int64 or int32 tensor with the shape of
   *     {@code self}
   */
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
