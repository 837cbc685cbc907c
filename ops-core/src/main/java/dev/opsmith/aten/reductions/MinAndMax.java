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
public final class MinAndMax {
  private MinAndMax() {}

  /** Returns the largest element over dimensions; none means all. */
  @Op("amax")
  public static Tensor amax(
      Tensor self, @Length(1) @Default("[]") long[] dim, @Default("False") boolean keepdim) {
    Tensor result = ReductionShapes.amax(self, dim, keepdim);
    boolean[] along = Arguments.dimsOrAll(self, dim);
    return FloatReduction.MAX.fill(result, self, along)
        ? result
        : Folding.into(result, Fold.MAX, self, along);
  }

  /** Returns the smallest element over dimensions; none means all. */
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
   * Returns where the largest element is along a dimension, or else among all in row-major order.
   */
  @Op("argmax")
  public static Tensor argmax(
      Tensor self, @Default("None") @Nullable Long dim, @Default("False") boolean keepdim) {
    return positions(
        ReductionShapes.argmax(self, dim, keepdim), self, dim, Row::max, Line::indexOfMax);
  }

  /**
   * Returns where the smallest element is along a dimension, or else among all in row-major order.
   */
  @Op("argmin")
  public static Tensor argmin(
      Tensor self, @Default("None") @Nullable Long dim, @Default("False") boolean keepdim) {
    return positions(
        ReductionShapes.argmin(self, dim, keepdim), self, dim, Row::min, Line::indexOfMin);
  }

  /** Returns the largest element. */
  @Op("max")
  @Composite
  public static Tensor max(Tensor self) {
    return self.amax();
  }

  /** Returns the smallest element. */
  @Op("min")
  @Composite
  public static Tensor min(Tensor self) {
    return self.amin();
  }

  /** Returns the largest elements along a dimension, and where they are. */
  @Op("max")
  @Overload("dim")
  @Composite
  public static Selection max(Tensor self, long dim, @Default("False") boolean keepdim) {
    return at(self, dim, self.argmax(dim, true), keepdim);
  }

  /** Returns the smallest elements along a dimension, and where they are. */
  @Op("min")
  @Overload("dim")
  @Composite
  public static Selection min(Tensor self, long dim, @Default("False") boolean keepdim) {
    return at(self, dim, self.argmin(dim, true), keepdim);
  }

  /**
   * Returns whether any element is not zero, over dimensions. Null means all, and none means none.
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

  /** Returns whether any element along a dimension is not zero. */
  @Op("any")
  @Overload("dim")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor any(Tensor self, long dim, @Default("False") boolean keepdim) {
    return self.any(new long[] {dim}, keepdim);
  }

  /** Returns whether any element is not zero. */
  @Op("any")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor any(Tensor self) {
    return self.any(null, false);
  }

  /** Returns whether no element is zero, over dimensions. Null means all, and none means none. */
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

  /** Returns whether no element along a dimension is zero. */
  @Op("all")
  @Overload("dim")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor all(Tensor self, long dim, @Default("False") boolean keepdim) {
    return self.all(new long[] {dim}, keepdim);
  }

  /** Returns whether no element is zero. */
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

  /** Returns the smallest and the largest element along a dimension, or else of all. */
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
