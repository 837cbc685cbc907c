package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Views of a part of a tensor. */
@ParamDoc(name = "dim", text = "the dimension to split; -1 is the last")
public final class Slicing {
  private Slicing() {}

  /**
   * Returns the slice of a tensor at one position of a dimension. For a matrix, dimension 0 selects
   * a row and dimension 1 selects a column.
   *
   * @param dim the dimension to select from; -1 is the last
   * @param index the position of the slice; a negative one counts from the end
   * @return a view with the shape of {@code self} without dimension {@code dim}
   */
  @Op("select")
  @Overload("int")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor select(@Aliased Tensor self, long dim, long index) {
    int at = existing(self, dim);
    long size = self.size(at);
    check(
        index >= -size && index < size, "%s has no position %s in dimension %s", self, index, dim);
    return new ViewBuilder(self)
        .keep(0, at)
        .keepFrom(at + 1)
        .skip(at, Math.floorMod(index, size))
        .view();
  }

  /**
   * Returns a view of a range of positions along a dimension, which Python writes as {@code
   * start:end:step}. A bound that lies outside the tensor is moved to its edge.
   *
   * @param dim the dimension to slice; -1 is the last
   * @param start the first position of the slice; a negative one counts from the end, and null
   *     means 0
   * @param end the position before which the slice stops; a negative one counts from the end, and
   *     null means the size of the dimension
   * @param step the distance between the positions of the slice, which must be positive
   * @return a view with the shape of {@code self}, except that dimension {@code dim} has only the
   *     selected positions, which may be none
   */
  @Op("slice")
  @Overload("Tensor")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor slice(
      @Aliased Tensor self,
      @Default("0") long dim,
      @Default("None") @Nullable Long start,
      @Default("None") @Nullable Long end,
      @Default("1") long step) {
    int at = existing(self, dim);
    check(step > 0, "the step is %s, and must be positive; use flip to reverse", step);
    long size = self.size(at);
    long from = start == null ? 0 : bound(start, size);
    long to = end == null ? size : bound(end, size);
    long count = to > from ? (to - from - 1) / step + 1 : 0;
    return new ViewBuilder(self)
        .keep(0, at)
        .add(count, self.stride(at) * (count > 1 ? step : 1))
        .keepFrom(at + 1)
        .skip(at, from)
        .view();
  }

  /**
   * Returns a view of a number of consecutive positions along a dimension. Unlike {@code slice}, it
   * throws if the range leaves the tensor.
   *
   * @param dim the dimension to narrow; -1 is the last
   * @param start the first position to keep; a negative one counts from the end
   * @param length the number of positions to keep, which must all exist
   * @return a view with the shape of {@code self}, except that dimension {@code dim} has the size
   *     {@code length}
   */
  @Op("narrow")
  @Composite
  public static Tensor narrow(@Aliased Tensor self, long dim, long start, long length) {
    long size = self.size(existing(self, dim));
    long from = start < 0 ? start + size : start;
    check(
        from >= 0 && length >= 0 && length <= size - from,
        "%s has no %s positions from %s in dimension %s",
        self,
        length,
        start,
        dim);
    return self.slice(dim, from, from + length);
  }

  /**
   * Returns a view of a diagonal of each matrix in a tensor. Any two different dimensions can form
   * the matrices.
   *
   * @param self a tensor with at least two dimensions
   * @param offset which diagonal to view: 0 is the main diagonal, a positive number is above it,
   *     and a negative number is below it
   * @param dim1 the dimension that numbers the rows of each matrix
   * @param dim2 the dimension that numbers the columns of each matrix
   * @return a view with the shape of {@code self} without the two dimensions, followed by the
   *     length of the diagonal
   */
  @Op("diagonal")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static Tensor diagonal(
      @Aliased Tensor self,
      @Default("0") long offset,
      @Default("0") long dim1,
      @Default("1") long dim2) {
    int rows = existing(self, dim1);
    int columns = existing(self, dim2);
    check(rows != columns, "%s and %s are the same dimension of %s", dim1, dim2, self);
    long firstRow = -Math.max(Math.min(offset, 0), -self.size(rows));
    long firstColumn = Math.min(Math.max(offset, 0), self.size(columns));
    long count = Math.min(self.size(rows) - firstRow, self.size(columns) - firstColumn);
    int low = Math.min(rows, columns);
    int high = Math.max(rows, columns);
    return new ViewBuilder(self)
        .keep(0, low)
        .keep(low + 1, high)
        .keepFrom(high + 1)
        .add(count, self.stride(rows) + self.stride(columns))
        .skip(rows, firstRow)
        .skip(columns, firstColumn)
        .view();
  }

  /**
   * Splits a tensor along a dimension into parts of given sizes.
   *
   * @param splitSizes the size of each part; the sizes must add up to that of the dimension
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
   */
  @Op("split_with_sizes")
  @Composite
  @Tags(Tag.PLAIN_VIEW)
  public static List<Tensor> splitWithSizes(
      @Aliased Tensor self, long[] splitSizes, @Default("0") long dim) {
    String fault = "the sizes %s do not add up to dimension %s of %s";
    long size = self.size(existing(self, dim));
    List<Tensor> parts = new ArrayList<>();
    long start = 0;
    for (long length : splitSizes) {
      check(length >= 0 && length <= size - start, fault, splitSizes, dim, self);
      parts.add(self.slice(dim, start, start + length));
      start += length;
    }
    check(start == size, fault, splitSizes, dim, self);
    return List.copyOf(parts);
  }

  /**
   * Splits a tensor along a dimension into parts of one size. The last part is smaller if that size
   * does not divide the dimension.
   *
   * @param splitSize the size of each part, which must be positive unless the dimension is empty
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
   */
  @Op("split")
  @Overload("Tensor")
  @Composite
  public static List<Tensor> split(@Aliased Tensor self, long splitSize, @Default("0") long dim) {
    long size = self.size(existing(self, dim));
    check(
        splitSize > 0 || (splitSize == 0 && size == 0),
        "dimension %s of %s cannot be cut into parts of size %s",
        dim,
        self,
        splitSize);
    return parts(self, dim, size == 0 ? 1 : (size - 1) / splitSize + 1, splitSize);
  }

  /**
   * Splits a tensor along a dimension into at most a given number of parts. Each part has {@code
   * ceil(size / chunks)} positions, except that the last may have fewer. There can therefore be
   * fewer parts than requested: 6 positions in 4 chunks give 3 parts. Use {@code tensor_split} for
   * an exact number.
   *
   * @param chunks the greatest number of parts, which must be positive
   * @return the parts in order, as views that have the shape of {@code self} except in dimension
   *     {@code dim}
   */
  @Op("chunk")
  @Composite
  public static List<Tensor> chunk(@Aliased Tensor self, long chunks, @Default("0") long dim) {
    long size = self.size(existing(self, dim));
    check(chunks > 0, "%s cannot be cut into %s chunks", self, chunks);
    return size == 0 ? parts(self, dim, chunks, 0) : self.split((size - 1) / chunks + 1, dim);
  }

  /**
   * Returns all the slices of a tensor along a dimension, such as the rows of a matrix.
   *
   * @param dim the dimension to remove; -1 is the last
   * @return one view for each position of the dimension, with the shape of {@code self} without
   *     that dimension
   */
  @Op("unbind")
  @Overload("int")
  @Composite
  public static List<Tensor> unbind(@Aliased Tensor self, @Default("0") long dim) {
    long size = self.size(existing(self, dim));
    return parts(self, dim, size, 1).stream().map(part -> part.squeeze(dim)).toList();
  }

  /**
   * Returns a view of the sliding windows along one dimension of a tensor. For example, windows of
   * 2 in steps of 1 turn {@code [1, 2, 3]} into {@code [[1, 2], [2, 3]]}.
   *
   * @param dimension the dimension that the windows slide along; -1 is the last
   * @param size the number of elements in a window, which is at most the dimension's length
   * @param step the distance between the starts of two windows, which must be positive
   * @return a view that has the shape of {@code self} with {@code (length - size) / step + 1}
   *     windows in place of the dimension's length, and a new last dimension of {@code size}
   *     elements
   */
  @Op("unfold")
  @Composite
  public static Tensor unfold(@Aliased Tensor self, long dimension, long size, long step) {
    int at = Arguments.dim(self, dimension);
    long length = self.dim() == 0 ? 1 : self.size(at);
    check(
        size >= 0 && size <= length && step > 0,
        "windows of %s in steps of %s do not fit dimension %s of %s",
        size,
        step,
        dimension,
        self);
    if (self.dim() == 0) {
      return new ViewBuilder(self).add(size, 1).view();
    }
    long count = (length - size) / step + 1;
    return new ViewBuilder(self)
        .keep(0, at)
        .add(count, self.stride(at) * (count > 1 ? step : 1))
        .keepFrom(at + 1)
        .add(size, self.stride(at))
        .view();
  }

  private static List<Tensor> parts(Tensor self, long dim, long count, long length) {
    check(count < Integer.MAX_VALUE - 8, "a list cannot hold %s parts of %s", count, self);
    long size = self.size((int) dim);
    return self.splitWithSizes(
        LongStream.range(0, count).map(part -> Math.min(length, size - part * length)).toArray(),
        dim);
  }

  private static long bound(long position, long size) {
    return position < 0 ? Math.max(0, position + size) : Math.min(position, size);
  }

  private static int existing(Tensor self, long dim) {
    check(self.dim() > 0, "%s has no dimension %s", self, dim);
    return Arguments.dim(self, dim);
  }
}
