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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.result.Unique;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The distinct elements or slices of a tensor. Each NaN is distinct. */
@ParamDoc(name = "sorted", text = "has no effect, because the result is always sorted")
@ParamDoc(
    name = "returnInverse",
    text =
        "whether to compute {@code inverse}, which gives the index in {@code values} of"
            + " each element of the input")
@ParamDoc(
    name = "returnCounts",
    text =
        "whether to compute {@code counts}, which gives how many elements of the input"
            + " each of the {@code values} stands for")
public final class UniqueElements {
  private UniqueElements() {}

  /**
   * Finds the distinct elements of a tensor, in ascending order. Each NaN counts as distinct.
   *
   * @return the {@code values}, of shape {@code [u]} for {@code u} distinct elements; the int64
   *     {@code inverse}, with the shape of {@code self}; and the int64 {@code counts}, of shape
   *     {@code [u]}. A part that was not asked for is empty.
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
   * Finds the distinct slices of a tensor along a dimension, in lexicographic order. Each NaN
   * counts as distinct. As in PyTorch, the inverse and the counts are returned whether or not they
   * are asked for.
   *
   * @param dim the dimension that numbers the slices, so 0 compares the rows of a matrix; -1 is the
   *     last
   * @param returnInverse has no effect, because the inverse is always returned
   * @param returnCounts has no effect, because the counts are always returned
   * @return the {@code values}, with the shape of {@code self} except that {@code dim} has size
   *     {@code u} for {@code u} distinct slices; the int64 {@code inverse}, a vector with the index
   *     in {@code values} of each input slice; and the int64 {@code counts}, of shape {@code [u]}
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

  /**
   * Collapses each run of equal consecutive elements or slices into one. For example, {@code [1, 1,
   * 2, 1]} gives {@code [1, 2, 1]}. Each NaN counts as distinct.
   *
   * <p>The inverse and the counts are empty unless they are asked for, except that both are always
   * returned when {@code dim} is given and is not dimension 0 of a vector.
   *
   * @param dim the dimension that numbers the slices to compare, where -1 is the last; null
   *     compares single elements in row-major order
   * @return the {@code values}, the int64 {@code inverse} and the int64 {@code counts}. For {@code
   *     u} runs, {@code counts} has shape {@code [u]}. If {@code dim} is null, {@code values} has
   *     shape {@code [u]} and {@code inverse} has the shape of {@code self}. Otherwise {@code
   *     values} has the shape of {@code self} with size {@code u} in {@code dim}, and {@code
   *     inverse} is a vector with an element for each input slice.
   */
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
   * Tests whether each element of one tensor occurs in another. NaN is never found.
   *
   * @param elements the values to look for
   * @param testElements the values to look among, of any shape
   * @param assumeUnique has no effect; the result is right whether or not values are repeated
   * @param invert whether to negate the result, so that it is true for the elements that do not
   *     occur
   * @return a bool tensor with the shape of {@code elements}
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
