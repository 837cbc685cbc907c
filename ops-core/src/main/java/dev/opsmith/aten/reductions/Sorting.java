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
import dev.opsmith.aten.floats.SortKeys;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import org.jspecify.annotations.Nullable;

/** Elements in order. NaN is above every number, and equal elements keep their order. */
public final class Sorting {
  /** A heap is faster than sorting only if it keeps less than one element in this many. */
  private static final int HEAP_SHARE = 32;

  private static final int CHUNK = 512;

  private Sorting() {}

  /** Sorts along a dimension, and returns where each element was. */
  @Op("sort")
  @Composite
  public static Selection sort(
      Tensor self, @Default("-1") long dim, @Default("False") boolean descending) {
    return self.topk(Sizes.along(self, dim), dim, descending);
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
          lines -> rank(lines[0], largest, lines[1]),
          self,
          result.indices());
      Elements.copy(self.gather(dim, result.indices()), result.values());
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

  /** Does {@code argsort}, which is stable whether or not that is asked. */
  @Op("argsort")
  @Overload("stable")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor argsort(
      Tensor self,
      @KeywordOnly boolean stable,
      @Default("-1") long dim,
      @Default("False") boolean descending) {
    return self.argsort(dim, descending);
  }

  /** Sorts along dimension 0. */
  @Op("msort")
  @Composite
  public static Tensor msort(Tensor self) {
    return self.sort(0).values();
  }

  private static void rank(Line line, boolean largest, Line indices) {
    int length = (int) line.length();
    int wanted = (int) indices.length();
    if (wanted > length / HEAP_SHARE) {
      long[] keys = new long[length];
      SortKeys.read(
          line, 0, largest, new double[line.dtype().isFloatingPoint() ? length : 0], keys);
      indices.write(0, RadixSort.orderOf(keys));
      return;
    }
    TopKHeap best = new TopKHeap(wanted);
    long worst = Long.MAX_VALUE;
    long[] keys = new long[Math.min(length, CHUNK)];
    double[] scratch = new double[keys.length];
    for (int at = 0; at < length; at += keys.length) {
      for (int i = 0, count = SortKeys.read(line, at, largest, scratch, keys); i < count; i++) {
        // Nearly every key is no better than the worst that is kept.
        if (at + i < wanted || keys[i] < worst) {
          best.offer(keys[i], at + i);
          worst = best.lastKey();
        }
      }
    }
    for (int place = wanted - 1; place >= 0; place--) {
      indices.setLong(place, best.removeLast());
    }
  }
}
