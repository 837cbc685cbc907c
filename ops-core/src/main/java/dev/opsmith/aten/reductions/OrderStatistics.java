package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.DType;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Medians, quantiles and modes. Of equal elements, the position is the one that a stable sort
 * gives.
 */
@ParamDoc(name = "self", text = "the input tensor, which must not be complex")
@ParamDoc(name = "dim", text = "the dimension to reduce; -1 is the last")
@ParamDoc(
    name = "interpolation",
    text =
        "what to return when a quantile falls between two elements: {@code \"linear\"}"
            + " interpolates between them, {@code \"lower\"}, {@code \"higher\"} and"
            + " {@code \"nearest\"} pick one of them, and {@code \"midpoint\"} takes their mean")
public final class OrderStatistics {
  private OrderStatistics() {}

  /**
   * Finds the {@code k}-th smallest element along a dimension, and its index. NaN counts as larger
   * than every number. Among equal elements, the index is the one that a stable sort gives.
   *
   * @param k the rank of the element, from 1 for the smallest to the size of {@code dim} for the
   *     largest
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("kthvalue")
  @Composite
  public static Selection kthvalue(
      Tensor self, long k, @Default("-1") long dim, @Default("False") boolean keepdim) {
    check(
        k >= 1 && k <= Sizes.along(self, dim),
        "%s has no %s elements in dimension %s",
        self,
        k,
        dim);
    Tensor order = self.detach().topk(k, dim, false).indices();
    return at(self, dim, self.dim() == 0 ? order : order.narrow(dim, k - 1, 1), keepdim);
  }

  /**
   * Finds the median of all elements. For an even number of elements, it is the lower of the two in
   * the middle. The result is NaN if any element is. An empty tensor gives NaN, or 0 if its dtype
   * has no NaN.
   *
   * @return a tensor with no dimensions
   */
  @Op("median")
  @Composite
  public static Tensor median(Tensor self) {
    return self.numel() == 0 ? nothing(self) : self.flatten().median(0).values();
  }

  /**
   * Finds the median along a dimension, and its index. For an even number of elements, it is the
   * lower of the two in the middle. The result is NaN if any of the elements is. Among equal
   * elements, the index is the one that a stable sort gives. The dimension must not be empty.
   *
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("median")
  @Overload("dim")
  @Composite
  public static Selection median(Tensor self, long dim, @Default("False") boolean keepdim) {
    checkHasElements(self, dim);
    Tensor middle = self.detach().kthvalue((Sizes.along(self, dim) + 1) / 2, dim, true).indices();
    Tensor largest = self.argmax(dim, true);
    return at(
        self, dim, Ops.where(self.detach().gather(dim, largest).isnan(), largest, middle), keepdim);
  }

  /**
   * Finds the median of all elements that are not NaN. For an even number of elements, it is the
   * lower of the two in the middle. The result is NaN if all elements are. An empty tensor gives
   * NaN, or 0 if its dtype has no NaN.
   *
   * @return a tensor with no dimensions
   */
  @Op("nanmedian")
  @Composite
  public static Tensor nanmedian(Tensor self) {
    return self.numel() == 0 ? nothing(self) : self.flatten().nanmedian(0).values();
  }

  /**
   * Finds the median of the elements that are not NaN along a dimension, and its index. For an even
   * number of elements, it is the lower of the two in the middle. The result is NaN if all of the
   * elements are. Among equal elements, the index is the one that a stable sort gives. The
   * dimension must not be empty.
   *
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("nanmedian")
  @Overload("dim")
  @Composite
  public static Selection nanmedian(Tensor self, long dim, @Default("False") boolean keepdim) {
    checkHasElements(self, dim);
    Tensor middle = self.eq(self).sum(new long[] {dim}, true).sub(1).clampMin(0).div(2, "floor");
    return at(self, dim, self.detach().argsort(dim).gather(dim, middle), keepdim);
  }

  /**
   * Finds the most frequent element along a dimension, and the index of its last occurrence. If
   * several are equally frequent, the smallest is taken. The dimension must not be empty.
   *
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self} without {@code dim}, or with size 1 there if {@code keepdim} is true
   */
  @Op("mode")
  @Composite
  public static Selection mode(
      Tensor self, @Default("-1") long dim, @Default("False") boolean keepdim) {
    checkHasElements(self, dim);
    Selection sorted = (self.dim() == 0 ? self.view(1) : self.movedim(dim, -1)).detach().sort();
    Tensor ends = Ops.searchsorted(sorted.values(), sorted.values(), false, true);
    Tensor longest = ends.sub(Ops.searchsorted(sorted.values(), sorted.values())).argmax(-1L, true);
    Tensor last = sorted.indices().gather(-1, ends.gather(-1, longest).sub(1));
    return at(self, dim, self.dim() == 0 ? last.view() : last.movedim(-1, dim), keepdim);
  }

  /**
   * Computes one or several quantiles along a dimension, or of the whole tensor. The quantile
   * {@code q} is the value at position {@code q * (count - 1)} of the sorted elements, so 0.5 gives
   * the median. The result is NaN if any of the elements is.
   *
   * @param self a float32 or float64 tensor, which must not be empty
   * @param q the quantiles to compute, each from 0 to 1, as a vector or a tensor with no
   *     dimensions, in the dtype of {@code self}
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true; if {@code q} is a vector, a first dimension of its
   *     length is added
   */
  @Op("quantile")
  @Composite
  public static Tensor quantile(
      Tensor self,
      Tensor q,
      @Default("None") @Nullable Long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("'linear'") String interpolation) {
    return quantiles(self, q, dim, keepdim, interpolation, /* skipsNan= */ false);
  }

  /**
   * Computes one quantile along a dimension, or of the whole tensor. The quantile {@code q} is the
   * value at position {@code q * (count - 1)} of the sorted elements, so 0.5 gives the median. The
   * result is NaN if any of the elements is.
   *
   * @param self a float32 or float64 tensor, which must not be empty
   * @param q the quantile to compute, from 0 to 1
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("quantile")
  @Overload("scalar")
  @Composite
  public static Tensor quantile(
      Tensor self,
      double q,
      @Default("None") @Nullable Long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("'linear'") String interpolation) {
    return quantiles(self, share(self, q), dim, keepdim, interpolation, /* skipsNan= */ false);
  }

  /**
   * Computes one or several quantiles along a dimension, or of the whole tensor, ignoring NaN. The
   * quantile {@code q} is the value at position {@code q * (count - 1)} of the sorted elements, so
   * 0.5 gives the median. The result is NaN only if all of the elements are.
   *
   * @param self a float32 or float64 tensor, which must not be empty
   * @param q the quantiles to compute, each from 0 to 1, as a vector or a tensor with no
   *     dimensions, in the dtype of {@code self}
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true; if {@code q} is a vector, a first dimension of its
   *     length is added
   */
  @Op("nanquantile")
  @Composite
  public static Tensor nanquantile(
      Tensor self,
      Tensor q,
      @Default("None") @Nullable Long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("'linear'") String interpolation) {
    return quantiles(self, q, dim, keepdim, interpolation, /* skipsNan= */ true);
  }

  /**
   * Computes one quantile along a dimension, or of the whole tensor, ignoring NaN. The quantile
   * {@code q} is the value at position {@code q * (count - 1)} of the sorted elements, so 0.5 gives
   * the median. The result is NaN only if all of the elements are.
   *
   * @param self a float32 or float64 tensor, which must not be empty
   * @param q the quantile to compute, from 0 to 1
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("nanquantile")
  @Overload("scalar")
  @Composite
  public static Tensor nanquantile(
      Tensor self,
      double q,
      @Default("None") @Nullable Long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("'linear'") String interpolation) {
    return quantiles(self, share(self, q), dim, keepdim, interpolation, /* skipsNan= */ true);
  }

  private static Tensor share(Tensor self, double q) {
    Arguments.anyFloating(self);
    check(q >= 0 && q <= 1, "q is %s, and must be from 0 to 1", q);
    return self.newFull(new long[0], q);
  }

  private static Tensor quantiles(
      Tensor self,
      Tensor q,
      @Nullable Long dim,
      boolean keepdim,
      String interpolation,
      boolean skipsNan) {
    Arguments.floating(self);
    Arguments.sameDtype(self, q);
    check(
        self.numel() > 0 && q.dim() <= 1,
        "%s must have elements, and q %s at most one dimension",
        self,
        q);
    ElementChecks.require(q.ge(0).logicalAnd(q.le(1)), "each q must be from 0 to 1");
    boolean[] along = Arguments.dimsOrAll(self, ReductionShapes.listOf(dim));
    Tensor sorted =
        (dim == null || self.dim() == 0 ? self.flatten() : self.movedim(dim, -1)).sort().values();
    long last = sorted.size(-1) - 1;
    Tensor nans = sorted.isnan().sum(new long[] {-1}, true);
    Tensor ranks =
        skipsNan
            ? q.flatten().mul(nans.rsub(last).clampMin(0))
            : Ops.where(nans.gt(0), last, q.flatten().mul(last));
    Function<Tensor, Tensor> ranked = whole -> sorted.gather(-1, whole.detach().to(DType.INT64));
    Tensor values =
        switch (interpolation) {
          case "lower" -> ranked.apply(ranks);
          case "higher" -> ranked.apply(ranks.ceil());
          case "nearest" -> ranked.apply(ranks.round());
          case "midpoint" -> ranked.apply(ranks).lerp(ranked.apply(ranks.ceil()), 0.5);
          case "linear" ->
              ranked
                  .apply(ranks)
                  .lerp(ranked.apply(ranks.ceil()), ranks.sub(ranks.detach().floor()));
          default ->
              throw refuse(
                  "interpolation is \"%s\", and must be \"linear\", \"lower\", \"higher\", \"nearest\" or \"midpoint\"",
                  interpolation);
        };
    long[] kept =
        IntStream.range(0, along.length)
            .filter(each -> keepdim || !along[each])
            .mapToLong(each -> along[each] ? 1 : self.size(each))
            .toArray();
    return values.movedim(-1, 0).reshape(Sizes.join(q.shape(), kept));
  }

  private static Tensor nothing(Tensor self) {
    return self.newFull(new long[0], self.dtype().isFloatingPoint() ? Double.NaN : 0);
  }

  private static void checkHasElements(Tensor self, long dim) {
    check(
        Sizes.along(self, dim) > 0, "%s has no elements in dimension %s to choose from", self, dim);
  }

  private static Selection at(Tensor self, long dim, Tensor indices, boolean keepdim) {
    return MinAndMax.at(self, dim, indices.clone(MemoryFormat.CONTIGUOUS), keepdim);
  }
}
