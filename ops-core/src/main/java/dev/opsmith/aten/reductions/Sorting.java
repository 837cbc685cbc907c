package dev.opsmith.aten.reductions;

import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import org.jspecify.annotations.Nullable;

/** Elements in order. NaN is above every number, and equal elements keep their order. */
public final class Sorting {
  private Sorting() {}

  /** Sorts along a dimension, and returns where each element was. */
  @Op("sort")
  @Composite
  public static Selection sort(
      Tensor self, @Default("-1") long dim, @Default("False") boolean descending) {
    return self.topk(ReductionShapes.length(self, dim), dim, descending);
  }

  /**
   * Returns the {@code k} largest or smallest elements along a dimension, the most extreme first,
   * and where they were.
   *
   * @param sorted ignored: the result is always sorted
   */
  @Op("topk")
  public static Selection topk(
      Tensor self,
      long k,
      @Default("-1") long dim,
      @Default("True") boolean largest,
      @Default("True") boolean sorted) {
    Selection result = ReductionShapes.topk(self, k, dim, largest, sorted);
    if (result.values().numel() > 0) {
      Lines.forEach(
          Arguments.dims(self, dim),
          lines -> rank(lines[0], largest, lines[1], lines[2]),
          self,
          result.values(),
          result.indices());
    }
    return result;
  }

  /** Does {@code sort}, which is stable whether or not that is asked. */
  @Op("sort")
  @Overload("stable")
  @Composite
  public static Selection sort(
      Tensor self,
      @KeywordOnly @Nullable Boolean stable,
      @Default("-1") long dim,
      @Default("False") boolean descending) {
    return self.sort(dim, descending);
  }

  /** Returns the positions that would sort a dimension. */
  @Op("argsort")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor argsort(
      Tensor self, @Default("-1") long dim, @Default("False") boolean descending) {
    return self.sort(dim, descending).indices();
  }

  private static void rank(Line line, boolean largest, Line values, Line indices) {
    TopKHeap best = new TopKHeap((int) values.length());
    for (long i = 0; i < line.length(); i++) {
      long key = line.dtype().isFloatingPoint() ? key(line.getDouble(i)) : line.getLong(i);
      best.offer(largest ? ~key : key, i);
    }
    for (long place = values.length() - 1; place >= 0; place--) {
      long position = best.removeLast();
      values.set(place, line, position);
      indices.setLong(place, position);
    }
  }

  /** A long that sorts as the number does. Adding zero makes -0.0 the same as 0.0. */
  private static long key(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
