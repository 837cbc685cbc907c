package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Reduce;
import dev.opsmith.kernel.Row;
import dev.opsmith.result.Extremes;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The largest and the smallest. A NaN is both, and of equal elements the first is taken. */
@ParamDoc(name = "self", text = "the input tensor, which must not be complex")
@ParamDoc(name = "dim", text = "the dimension to reduce; -1 is the last")
public final class MinAndMax {
  private MinAndMax() {}

  /**
   * Finds the largest element over the given dimensions. The result is NaN if any of the elements
   * is. A reduced dimension must not be empty.
   *
   * @param dim the dimensions to reduce, where -1 is the last; an empty list means all
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("amax")
  public static Tensor amax(
      Tensor self, @Length(1) @Default("[]") long[] dim, @Default("False") boolean keepdim) {
    Tensor result = ReductionShapes.amax(self, dim, keepdim);
    boolean[] along = Arguments.dimsOrAll(self, dim);
    return FloatReduction.MAX.fill(result, self, along)
        ? result
        : Folding.into(result, Fold.MAX, self, along);
  }

  /**
   * Finds the smallest element over the given dimensions. The result is NaN if any of the elements
   * is. A reduced dimension must not be empty.
   *
   * @param dim the dimensions to reduce, where -1 is the last; an empty list means all
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("amin")
  public static Tensor amin(
      Tensor self, @Length(1) @Default("[]") long[] dim, @Default("False") boolean keepdim) {
    Tensor result = ReductionShapes.amin(self, dim, keepdim);
    boolean[] along = Arguments.dimsOrAll(self, dim);
    return FloatReduction.MIN.fill(result, self, along)
        ? result
        : Folding.into(result, Fold.MIN, self, along);
  }

  /**
   * Finds the index of the largest element along a dimension, or in the whole tensor. If several
   * elements are the largest, the first is taken, and NaN counts as the largest. A reduced
   * dimension must not be empty.
   *
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions, and the
   *     index then counts the elements in row-major order
   * @return an int64 tensor with the shape of {@code self} without the reduced dimensions, or with
   *     size 1 in them if {@code keepdim} is true
   */
  @Op("argmax")
  public static Tensor argmax(
      Tensor self, @Default("None") @Nullable Long dim, @Default("False") boolean keepdim) {
    return positions(
        ReductionShapes.argmax(self, dim, keepdim), self, dim, Row::max, Line::indexOfMax);
  }

  /**
   * Finds the index of the smallest element along a dimension, or in the whole tensor. If several
   * elements are the smallest, the first is taken, and NaN counts as the smallest. A reduced
   * dimension must not be empty.
   *
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions, and the
   *     index then counts the elements in row-major order
   * @return an int64 tensor with the shape of {@code self} without the reduced dimensions, or with
   *     size 1 in them if {@code keepdim} is true
   */
  @Op("argmin")
  public static Tensor argmin(
      Tensor self, @Default("None") @Nullable Long dim, @Default("False") boolean keepdim) {
    return positions(
        ReductionShapes.argmin(self, dim, keepdim), self, dim, Row::min, Line::indexOfMin);
  }

  /**
   * Finds the largest element of a tensor. The result is NaN if any element is. The tensor must not
   * be empty.
   *
   * @return a tensor with no dimensions
   */
  @Op("max")
  @Composite
  public static Tensor max(Tensor self) {
    return self.amax();
  }

  /**
   * Finds the smallest element of a tensor. The result is NaN if any element is. The tensor must
   * not be empty.
   *
   * @return a tensor with no dimensions
   */
  @Op("min")
  @Composite
  public static Tensor min(Tensor self) {
    return self.amin();
  }

  /**
   * Finds the largest element along a dimension, and its index. If several elements are the
   * largest, the first is taken, and NaN counts as the largest. A reduced dimension must not be
   * empty.
   *
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("max")
  @Overload("dim")
  @Composite
  public static Selection max(Tensor self, long dim, @Default("False") boolean keepdim) {
    return at(self, dim, self.argmax(dim, true), keepdim);
  }

  /**
   * Finds the smallest element along a dimension, and its index. If several elements are the
   * smallest, the first is taken, and NaN counts as the smallest. A reduced dimension must not be
   * empty.
   *
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("min")
  @Overload("dim")
  @Composite
  public static Selection min(Tensor self, long dim, @Default("False") boolean keepdim) {
    return at(self, dim, self.argmin(dim, true), keepdim);
  }

  /**
   * Tests whether any element is true over the given dimensions. Any value other than zero counts
   * as true, and the answer for no elements is false.
   *
   * @param dim the dimensions to reduce, where -1 is the last; null means all, but an empty list
   *     means that none is reduced
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true; it is bool, except that uint8 input gives uint8
   */
  @Op("any")
  @Overload("dims")
  public static Tensor any(
      Tensor self, @Default("None") long @Nullable [] dim, @Default("False") boolean keepdim) {
    Tensor result = ReductionShapes.any(self, dim, keepdim);
    return self.numel() == 0
        ? result
        : Folding.into(
            result, Fold.MAX, self.to(DType.BOOL), ReductionShapes.allOrListed(self, dim));
  }

  /**
   * Tests whether any element is true along a dimension. Any value other than zero counts as true,
   * and the answer for no elements is false.
   *
   * @return a tensor with the shape of {@code self} without {@code dim}, or with size 1 there if
   *     {@code keepdim} is true; it is bool, except that uint8 input gives uint8
   */
  @Op("any")
  @Overload("dim")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor any(Tensor self, long dim, @Default("False") boolean keepdim) {
    return self.any(new long[] {dim}, keepdim);
  }

  /**
   * Tests whether any element is true in the whole tensor. Any value other than zero counts as
   * true, and the answer for no elements is false.
   *
   * @return a tensor with no dimensions; it is bool, except that uint8 input gives uint8
   */
  @Op("any")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor any(Tensor self) {
    return self.any(null, false);
  }

  /**
   * Tests whether all elements are true over the given dimensions. Any value other than zero counts
   * as true, and the answer for no elements is true.
   *
   * @param dim the dimensions to reduce, where -1 is the last; null means all, but an empty list
   *     means that none is reduced
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true; it is bool, except that uint8 input gives uint8
   */
  @Op("all")
  @Overload("dims")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor all(
      Tensor self, @Default("None") long @Nullable [] dim, @Default("False") boolean keepdim) {
    Tensor all = self.logicalNot().any(dim, keepdim).logicalNot();
    DType dtype = ReductionShapes.truthType(self);
    return dtype == DType.BOOL ? all : all.to(dtype);
  }

  /**
   * Tests whether all elements are true along a dimension. Any value other than zero counts as
   * true, and the answer for no elements is true.
   *
   * @return a tensor with the shape of {@code self} without {@code dim}, or with size 1 there if
   *     {@code keepdim} is true; it is bool, except that uint8 input gives uint8
   */
  @Op("all")
  @Overload("dim")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor all(Tensor self, long dim, @Default("False") boolean keepdim) {
    return self.all(new long[] {dim}, keepdim);
  }

  /**
   * Tests whether all elements are true in the whole tensor. Any value other than zero counts as
   * true, and the answer for no elements is true.
   *
   * @return a tensor with no dimensions; it is bool, except that uint8 input gives uint8
   */
  @Op("all")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor all(Tensor self) {
    return self.all(null, false);
  }

  static Selection at(Tensor self, long dim, Tensor indices, boolean keepdim) {
    Tensor values = self.gather(dim, indices);
    return keepdim
        ? new Selection(values, indices)
        : new Selection(values.squeeze(dim), indices.squeeze(dim));
  }

  /**
   * Finds both the smallest and the largest element along a dimension, or in the whole tensor. Both
   * are NaN if any of the elements is. A reduced dimension must not be empty.
   *
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return the smallest and the largest elements, both with the shape of {@code self} without the
   *     reduced dimensions, or with size 1 in them if {@code keepdim} is true
   */
  @Op("aminmax")
  @Composite
  public static Extremes aminmax(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Long dim,
      @Default("False") boolean keepdim) {
    long[] dims = ReductionShapes.listOf(dim);
    return new Extremes(self.amin(dims, keepdim), self.amax(dims, keepdim));
  }

  private static Tensor positions(
      Tensor result,
      Tensor self,
      @Nullable Long dim,
      ToDoubleFunction<Row> extreme,
      ToLongFunction<Line> position) {
    boolean[] along = Arguments.dimsOrAll(self, ReductionShapes.listOf(dim));
    return FloatReduction.byRows(
            result, self, along, row -> find(row, (float) extreme.applyAsDouble(row)))
        ? result
        : Reduce.into(
            result, self, along, (line, out) -> out.setLong(0, position.applyAsLong(line)));
  }

  /** Returns where a value that is in a row first is. */
  private static int find(Row row, float value) {
    float[] elements = row.floats();
    int end = row.offset() + row.length();
    for (int at = row.offset(); at < end; at++) {
      if (elements[at] == value || Float.isNaN(elements[at])) {
        return at - row.offset();
      }
    }
    throw new IllegalStateException(value + " is not in the row");
  }
}
