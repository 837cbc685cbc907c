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
public final class OrderStatistics {
  private OrderStatistics() {}

  /**
   * Returns the {@code k}-th smallest element along a dimension, counted from 1, and where it is.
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

  /** Returns the middle element, or the lower of two. It is NaN if any is, or if there are none. */
  @Op("median")
  @Composite
  public static Tensor median(Tensor self) {
    return self.numel() == 0 ? nothing(self) : self.flatten().median(0).values();
  }

  /**
   * Returns the middle element along a dimension, or the lower of two, and where it is. It is NaN
   * if any is.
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

  /** Does {@code median} without the NaNs. */
  @Op("nanmedian")
  @Composite
  public static Tensor nanmedian(Tensor self) {
    return self.numel() == 0 ? nothing(self) : self.flatten().nanmedian(0).values();
  }

  /** Does {@code median} along a dimension without the NaNs. */
  @Op("nanmedian")
  @Overload("dim")
  @Composite
  public static Selection nanmedian(Tensor self, long dim, @Default("False") boolean keepdim) {
    checkHasElements(self, dim);
    Tensor middle = self.eq(self).sum(new long[] {dim}, true).sub(1).clampMin(0).div(2, "floor");
    return at(self, dim, self.detach().argsort(dim).gather(dim, middle), keepdim);
  }

  /**
   * Returns the commonest element along a dimension, or the least of several, and where it last is.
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
   * Returns the values below which these shares of the elements lie. They are NaN if any element
   * is.
   *
   * @param q one share or a vector of them, each from 0 to 1, which becomes the first dimension
   * @param interpolation what to take between two elements: "linear", "lower", "higher", "nearest"
   *     or "midpoint"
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

  /** Does {@code quantile} for one share. */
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

  /** Does {@code quantile} without the NaNs. */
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

  /** Does {@code nanquantile} for one share. */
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
