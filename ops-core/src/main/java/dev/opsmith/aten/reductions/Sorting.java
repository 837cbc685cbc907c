package dev.opsmith.aten.reductions;

import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(name = "self", text = "the input tensor, which must not be complex")
@ParamDoc(name = "dim", text = "the dimension to sort along; -1 is the last")
@ParamDoc(name = "descending", text = "whether the largest element comes first")
@ParamDoc(name = "stable", text = "has no effect, because the sort is always stable")
public final class Sorting {
  /** A heap is faster than sorting only if it keeps less than one element in this many. */
  private static final int HEAP_SHARE = 32;

  private static final int CHUNK = 512;

  private Sorting() {}

  /**
   * Sorts the elements along a dimension, and returns them with their original indices. Equal
   * elements keep their order, and NaN counts as larger than every number.
   *
   * @return the sorted {@code values} and the int64 {@code indices} that they had along {@code
   *     dim}, both with the shape of {@code self}
   */
  @Op("sort")
  @Composite
  public static Selection sort(
      Tensor self, @Default("-1") long dim, @Default("False") boolean descending) {
    return self.topk(Sizes.along(self, dim), dim, descending);
  }

  /**
   * Finds the {@code k} largest or smallest elements along a dimension, and their indices. The most
   * extreme element comes first. Equal elements keep their order, and NaN counts as larger than
   * every number.
   *
   * @param k the number of elements to take, from 0 to the size of {@code dim}
   * @param dim the dimension to take the elements from; -1 is the last
   * @param largest whether to take the largest elements, and not the smallest
   * @param sorted has no effect, because the result is always sorted
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} except that {@code dim} has size {@code k}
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

  /**
   * Sorts the elements along a dimension, and returns them with their original indices. Equal
   * elements keep their order, and NaN counts as larger than every number.
   *
   * @return the sorted {@code values} and the int64 {@code indices} that they had along {@code
   *     dim}, both with the shape of {@code self}
   */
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

  /**
   * Returns the indices that sort a tensor along a dimension. Equal elements keep their order, and
   * NaN counts as larger than every number.
   *
   * @return an int64 tensor with the shape of {@code self}, whose element {@code i} along {@code
   *     dim} is the index of the element that belongs in place {@code i}
   */
  @Op("argsort")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor argsort(
      Tensor self, @Default("-1") long dim, @Default("False") boolean descending) {
    return self.sort(dim, descending).indices();
  }

  /**
   * Returns the indices that sort a tensor along a dimension. Equal elements keep their order, and
   * NaN counts as larger than every number.
   *
   * @return an int64 tensor with the shape of {@code self}, whose element {@code i} along {@code
   *     dim} is the index of the element that belongs in place {@code i}
   */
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

  /**
   * Sorts the elements along the first dimension, in ascending order. NaN counts as larger than
   * every number.
   *
   * @return a tensor with the shape and dtype of {@code self}
   */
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
