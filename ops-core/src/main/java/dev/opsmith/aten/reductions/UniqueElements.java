package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.result.Unique;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The distinct elements or slices of a tensor. Each NaN is distinct. */
public final class UniqueElements {
  private UniqueElements() {}

  /**
   * Returns the distinct elements in ascending order.
   *
   * @param sorted ignored: the result is always sorted
   */
  @Op("_unique2")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Unique unique(
      Tensor self,
      @Default("True") boolean sorted,
      @Default("False") boolean returnInverse,
      @Default("False") boolean returnCounts) {
    Selection order = self.detach().flatten().sort();
    return asked(
        runs(order.values(), order.indices(), returnInverse),
        self.shape(),
        returnInverse,
        returnCounts);
  }

  /**
   * Returns the distinct slices of a dimension in lexicographic order. As in PyTorch, the inverse
   * and the counts come whether or not they are asked for.
   */
  @Op("unique_dim")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Unique uniqueDim(
      Tensor self,
      long dim,
      @Default("True") boolean sorted,
      @Default("False") boolean returnInverse,
      @Default("False") boolean returnCounts) {
    Tensor slices = slices(self, dim);
    Tensor rows = slices.reshape(slices.size(0), slices.numel() / Math.max(1, slices.size(0)));
    Tensor order = Ops.arange(rows.size(0), null, null, self.device());
    for (long column = rows.size(1) - 1; column >= 0; column--) {
      order = order.get(rows.select(1, column).get(order).argsort());
    }
    return along(runs(slices.indexSelect(0, order), order, true), dim);
  }

  /** Leaves out each element, or each slice of a dimension, that equals the one before it. */
  @Op("unique_consecutive")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Unique uniqueConsecutive(
      Tensor self,
      @Default("False") boolean returnInverse,
      @Default("False") boolean returnCounts,
      @Default("None") @Nullable Long dim) {
    return dim == null || (self.dim() <= 1 && dim == 0)
        ? asked(
            runs(self.detach().flatten(), null, returnInverse),
            self.shape(),
            returnInverse,
            returnCounts)
        : along(runs(slices(self, dim), null, true), dim);
  }

  /**
   * Returns whether each element is among some others.
   *
   * @param assumeUnique ignored
   */
  @Op("isin")
  @Overload("Tensor_Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor isin(
      Tensor elements,
      Tensor testElements,
      @KeywordOnly @Default("False") boolean assumeUnique,
      @Default("False") boolean invert) {
    DType dtype = Promotion.of(List.of(elements, testElements));
    Tensor known = testElements.detach().flatten().to(dtype).sort().values();
    Tensor wanted = elements.to(dtype);
    Tensor isIn =
        known.numel() == 0
            ? elements.zerosLike(DType.BOOL)
            : known.take(Ops.searchsorted(known, wanted).clampMax(known.numel() - 1)).eq(wanted);
    return invert ? isIn.logicalNot() : isIn;
  }

  private static Tensor slices(Tensor self, long dim) {
    check(self.dim() > 0, "%s has no dimension %s", self, dim);
    return self.detach().movedim(dim, 0);
  }

  /**
   * Finds the runs of equal slices of dimension 0. Takes where each slice was before it was sorted.
   */
  private static Unique runs(Tensor slices, @Nullable Tensor origins, boolean wantsInverse) {
    long count = slices.size(0);
    Tensor differs = slices.slice(0, 1L).ne(slices.slice(0, 0L, -1L));
    Tensor isFirst =
        Ops.cat(
            List.of(
                differs.newOnes(Math.min(1, count)),
                slices.dim() == 1
                    ? differs
                    : differs.any(LongStream.range(1, slices.dim()).toArray(), false)));
    Tensor starts = isFirst.nonzero().flatten();
    Tensor numbers = wantsInverse ? isFirst.cumsum(0).sub(1) : starts.newEmpty(0);
    return new Unique(
        slices.indexSelect(0, starts),
        origins == null || !wantsInverse ? numbers : numbers.scatter(0, origins, numbers),
        starts.diff(1, 0, null, starts.newFull(new long[] {1}, count)));
  }

  private static Unique along(Unique all, long dim) {
    return new Unique(all.values().movedim(0, dim), all.inverse(), all.counts());
  }

  private static Unique asked(Unique all, long[] shape, boolean wantsInverse, boolean wantsCounts) {
    return new Unique(
        all.values(),
        wantsInverse ? all.inverse().view(shape) : all.inverse(),
        wantsCounts ? all.counts() : all.counts().newEmpty(0));
  }
}
