package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Views of a part of a tensor. */
public final class Slicing {
  private Slicing() {}

  /** Returns the view at one position of a dimension, which goes away. -1 is the last position. */
  @Op("select")
  @Overload("int")
  @Composite
  public static Tensor select(@Aliased Tensor self, long dim, long index) {
    String op = "aten::select.int";
    int at = existing(op, self, dim);
    long size = self.size(at);
    require(
        index >= -size && index < size,
        op,
        "%s has no position %s in dimension %s",
        self,
        index,
        dim);
    return new Axes(self)
        .keep(0, at)
        .keepFrom(at + 1)
        .skip(at, Math.floorMod(index, size))
        .view(op);
  }

  /**
   * Returns the view that Python writes {@code start:end:step}. Negative bounds count from the end,
   * and those outside the tensor move to its edge.
   */
  @Op("slice")
  @Overload("Tensor")
  @Composite
  public static Tensor slice(
      @Aliased Tensor self,
      @Default("0") long dim,
      @Default("None") @Nullable Long start,
      @Default("None") @Nullable Long end,
      @Default("1") long step) {
    String op = "aten::slice.Tensor";
    int at = existing(op, self, dim);
    require(step > 0, op, "the step is %s, and must be positive; use flip to reverse", step);
    long size = self.size(at);
    long from = start == null ? 0 : bound(start, size);
    long to = end == null ? size : bound(end, size);
    long count = to > from ? (to - from - 1) / step + 1 : 0;
    return new Axes(self)
        .keep(0, at)
        .add(count, self.stride(at) * (count > 1 ? step : 1))
        .keepFrom(at + 1)
        .skip(at, from)
        .view(op);
  }

  /** Returns a view of {@code length} positions of a dimension, which must all exist. */
  @Op("narrow")
  @Composite
  public static Tensor narrow(@Aliased Tensor self, long dim, long start, long length) {
    String op = "aten::narrow";
    long size = self.size(existing(op, self, dim));
    long from = start < 0 ? start + size : start;
    require(
        from >= 0 && length >= 0 && length <= size - from,
        op,
        "%s has no %s positions from %s in dimension %s",
        self,
        length,
        start,
        dim);
    return self.slice(dim, from, from + length);
  }

  /**
   * Returns a view of a diagonal of two dimensions, which give way to one at the end.
   *
   * @param offset how far above the main diagonal; below it, if negative
   */
  @Op("diagonal")
  @Composite
  public static Tensor diagonal(
      @Aliased Tensor self,
      @Default("0") long offset,
      @Default("0") long dim1,
      @Default("1") long dim2) {
    String op = "aten::diagonal";
    int rows = existing(op, self, dim1);
    int columns = existing(op, self, dim2);
    require(rows != columns, op, "%s and %s are the same dimension of %s", dim1, dim2, self);
    long firstRow = -Math.max(Math.min(offset, 0), -self.size(rows));
    long firstColumn = Math.min(Math.max(offset, 0), self.size(columns));
    long count = Math.min(self.size(rows) - firstRow, self.size(columns) - firstColumn);
    int low = Math.min(rows, columns);
    int high = Math.max(rows, columns);
    return new Axes(self)
        .keep(0, low)
        .keep(low + 1, high)
        .keepFrom(high + 1)
        .add(count, self.stride(rows) + self.stride(columns))
        .skip(rows, firstRow)
        .skip(columns, firstColumn)
        .view(op);
  }

  /** Cuts a dimension into views of these sizes, which add up to its own. */
  @Op("split_with_sizes")
  @Composite
  public static List<Tensor> splitWithSizes(
      @Aliased Tensor self, long[] splitSizes, @Default("0") long dim) {
    String op = "aten::split_with_sizes";
    String fault = "the sizes %s do not add up to dimension %s of %s";
    long size = self.size(existing(op, self, dim));
    List<Tensor> parts = new ArrayList<>();
    long start = 0;
    for (long length : splitSizes) {
      require(length >= 0 && length <= size - start, op, fault, splitSizes, dim, self);
      parts.add(self.slice(dim, start, start + length));
      start += length;
    }
    require(start == size, op, fault, splitSizes, dim, self);
    return List.copyOf(parts);
  }

  /** Cuts a dimension into views of one size; the last may be smaller. */
  @Op("split")
  @Overload("Tensor")
  @Composite
  public static List<Tensor> split(@Aliased Tensor self, long splitSize, @Default("0") long dim) {
    String op = "aten::split.Tensor";
    long size = self.size(existing(op, self, dim));
    require(
        splitSize > 0 || (splitSize == 0 && size == 0),
        op,
        "dimension %s of %s cannot be cut into parts of size %s",
        dim,
        self,
        splitSize);
    return parts(op, self, dim, size == 0 ? 1 : (size - 1) / splitSize + 1, splitSize);
  }

  /** Cuts a dimension into at most this many views of one size; the last may be smaller. */
  @Op("chunk")
  @Composite
  public static List<Tensor> chunk(@Aliased Tensor self, long chunks, @Default("0") long dim) {
    String op = "aten::chunk";
    long size = self.size(existing(op, self, dim));
    require(chunks > 0, op, "%s cannot be cut into %s chunks", self, chunks);
    return size == 0
        ? parts(op, self, dim, chunks, 0)
        : within(op, () -> self.split((size - 1) / chunks + 1, dim));
  }

  /** Returns the view at each position of a dimension. */
  @Op("unbind")
  @Overload("int")
  @Composite
  public static List<Tensor> unbind(@Aliased Tensor self, @Default("0") long dim) {
    String op = "aten::unbind.int";
    long size = self.size(existing(op, self, dim));
    return parts(op, self, dim, size, 1).stream().map(part -> part.squeeze(dim)).toList();
  }

  /** Returns a view of windows along a dimension, whose own positions are a new last one. */
  @Op("unfold")
  @Composite
  public static Tensor unfold(@Aliased Tensor self, long dimension, long size, long step) {
    String op = "aten::unfold";
    int at = Arguments.dim(op, self, dimension);
    long length = self.dim() == 0 ? 1 : self.size(at);
    require(
        size >= 0 && size <= length && step > 0,
        op,
        "windows of %s in steps of %s do not fit dimension %s of %s",
        size,
        step,
        dimension,
        self);
    if (self.dim() == 0) {
      return new Axes(self).add(size, 1).view(op);
    }
    long count = (length - size) / step + 1;
    return new Axes(self)
        .keep(0, at)
        .add(count, self.stride(at) * (count > 1 ? step : 1))
        .keepFrom(at + 1)
        .add(size, self.stride(at))
        .view(op);
  }

  private static List<Tensor> parts(String op, Tensor self, long dim, long count, long length) {
    require(count < Integer.MAX_VALUE - 8, op, "a list cannot hold %s parts of %s", count, self);
    long size = self.size((int) dim);
    return self.splitWithSizes(
        LongStream.range(0, count).map(part -> Math.min(length, size - part * length)).toArray(),
        dim);
  }

  private static long bound(long position, long size) {
    return position < 0 ? Math.max(0, position + size) : Math.min(position, size);
  }

  private static int existing(String op, Tensor self, long dim) {
    require(self.dim() > 0, op, "%s has no dimension %s", self, dim);
    return Arguments.dim(op, self, dim);
  }
}
