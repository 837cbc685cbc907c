package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.Histogram;
import dev.opsmith.result.HistogramGrid;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts of the elements in bins. A bin holds its lower edge, and the last one its upper edge too.
 */
public final class Histograms {
  private Histograms() {}

  /** Counts how often each integer from 0 on occurs in a vector, or adds up its weights. */
  @Op("bincount")
  @Composite
  @Tags({Tag.NON_DIFFERENTIABLE, Tag.DATA_DEPENDENT_SHAPE})
  public static Tensor bincount(
      Tensor self, @Default("None") @Nullable Tensor weights, @Default("0") long minlength) {
    check(
        self.dim() == 1 && self.dtype().isInteger() && minlength >= 0,
        "cannot count %s, which must be a vector of integers, in %s bins",
        self,
        minlength);
    check(
        weights == null || Arrays.equals(weights.shape(), self.shape()),
        "%s must have a weight for each element of %s",
        weights,
        self);
    ElementChecks.require(self.ge(0), "an element is negative");
    long bins =
        Math.max(minlength, self.numel() == 0 ? 0 : Sizes.add(self.max().item().longValue(), 1));
    Tensor counted =
        weights == null || self.numel() == 0
            ? self.newOnes(new long[0], DType.INT64).expand(self.shape())
            : weights.detach().to(weights.dtype() == DType.FLOAT32 ? DType.FLOAT32 : DType.FLOAT64);
    return counted.newZeros(bins).scatterAdd(0, self.to(DType.INT64), counted);
  }

  /**
   * Counts the elements in equal bins from {@code min} to {@code max}. If those are equal, the
   * range is the elements' own.
   */
  @Op("histc")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor histc(
      Tensor self, @Default("100") long bins, @Default("0") Scalar min, @Default("0") Scalar max) {
    check(bins > 0 && self.dtype() != DType.BOOL, "cannot count %s in %s bins", self, bins);
    Tensor values = Precision.floating(self.detach().flatten());
    Tensor range =
        range(
            values,
            min.doubleValue() == max.doubleValue() && self.numel() > 0
                ? null
                : new double[] {min.doubleValue(), max.doubleValue()},
            1);
    Tensor low = range.get(0);
    Tensor places =
        values.sub(low).mul(bins).div(range.get(1).sub(low)).to(DType.INT64).clamp(0, bins - 1);
    Tensor isInside = values.ge(low).logicalAnd(values.le(range.get(1)));
    return places.newZeros(bins).scatterAdd(0, places, isInside.to(DType.INT64)).to(self.dtype());
  }

  /**
   * Counts the elements in equal bins, by default over the elements' own range.
   *
   * @param density whether to scale the counts so that they integrate to 1
   */
  @Op("histogram")
  @Overload("bin_ct")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Histogram histogram(
      Tensor self,
      @Default("100") long bins,
      @KeywordOnly @Default("None") double @Nullable [] range,
      @Default("None") @Nullable Tensor weight,
      @Default("False") boolean density) {
    return single(
        column(self)
            .histogramdd(
                new long[] {bins}, range, weight == null ? null : weight.flatten(), density));
  }

  /** Counts the elements in the bins that have these edges. */
  @Op("histogram")
  @Overload("bins_tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Histogram histogram(
      Tensor self,
      Tensor bins,
      @KeywordOnly @Default("None") @Nullable Tensor weight,
      @Default("False") boolean density) {
    return single(
        column(self)
            .histogramdd(List.of(bins), null, weight == null ? null : weight.flatten(), density));
  }

  /** Counts points, whose coordinates lie along the last dimension, in a grid of equal cells. */
  @Op("histogramdd")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static HistogramGrid histogramdd(
      Tensor self,
      long[] bins,
      @Default("None") double @Nullable [] range,
      @Default("None") @Nullable Tensor weight,
      @Default("False") boolean density) {
    Tensor points = points(self, bins.length);
    check(
        range == null || range.length == 2 * bins.length,
        "range must have two numbers for each of %s coordinates",
        bins.length);
    List<Tensor> edges =
        IntStream.range(0, bins.length)
            .mapToObj(
                i -> {
                  check(bins[i] > 0, "bins is %s, and each must be positive", bins);
                  Tensor ends =
                      range(
                          points.select(1, i),
                          range == null ? null : Arrays.copyOfRange(range, 2 * i, 2 * i + 2),
                          0.5);
                  return Ops.linspace(
                      ends.get(0), ends.get(1), Sizes.add(bins[i], 1), self.dtype());
                })
            .toList();
    return self.histogramdd(edges, null, weight, density);
  }

  /**
   * Counts points, whose coordinates lie along the last dimension, in the grid that has these
   * edges.
   */
  @Op("histogramdd")
  @Overload("TensorList_bins")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static HistogramGrid histogramdd(
      Tensor self,
      List<Tensor> bins,
      @Default("None") double @Nullable [] range,
      @Default("None") @Nullable Tensor weight,
      @Default("False") boolean density) {
    Tensor points = points(self, bins.size());
    Arguments.sameDtype(self, weight);
    check(
        weight == null || weight.numel() == points.size(0),
        "%s must have a weight for each point of %s",
        weight,
        self);
    Tensor counted =
        weight == null
            ? points.newOnes(new long[] {points.size(0)}, DType.FLOAT64)
            : weight.detach().flatten().to(DType.FLOAT64);
    Tensor cells = points.newZeros(new long[] {points.size(0)}, DType.INT64);
    Tensor volumes = counted.newOnes();
    for (int i = 0; i < bins.size(); i++) {
      Tensor edges = bins.get(i).detach();
      Arguments.sameDtype(self, edges);
      check(
          edges.dim() == 1 && edges.numel() > 1,
          "the edges are %s, and must be a vector of at least two",
          edges);
      Tensor values = points.select(1, i);
      cells =
          Ops.searchsorted(edges, values, false, true)
              .sub(1)
              .clamp(0, edges.numel() - 2)
              .add(cells, edges.numel() - 1);
      counted = Ops.where(values.ge(edges.get(0)).logicalAnd(values.le(edges.get(-1))), counted, 0);
      volumes = volumes.unsqueeze(-1).mul(edges.diff());
    }
    Tensor totals =
        counted.newZeros(volumes.numel()).scatterAdd(0, cells, counted).view(volumes.shape());
    return new HistogramGrid(
        (density ? totals.div(totals.sum()).div(volumes) : totals).to(self.dtype()),
        bins.stream().map(each -> each.detach().clone()).toList());
  }

  private static Tensor column(Tensor self) {
    return self.reshape(self.numel(), 1);
  }

  private static Histogram single(HistogramGrid grid) {
    return new Histogram(grid.hist(), grid.binEdges().get(0));
  }

  private static Tensor points(Tensor self, int coordinates) {
    Arguments.anyFloating(self);
    check(
        self.dim() >= 2 && coordinates > 0 && self.size(-1) == coordinates,
        "%s is no list of points with %s coordinates",
        self,
        coordinates);
    return self.detach().flatten(0, -2);
  }

  /** Returns the two ends, which are moved apart if they are equal. */
  private static Tensor range(Tensor values, double @Nullable [] given, double margin) {
    double[] fixed = given == null ? new double[] {0, 1} : given;
    Tensor ends =
        given == null && values.numel() > 0
            ? Ops.stack(List.of(values.min(), values.max()))
            : Tensor.of(fixed).to(values.device(), values.dtype());
    check(fixed[0] <= fixed[1], "the range from %s to %s is empty", fixed[0], fixed[1]);
    ElementChecks.require(ends.isfinite(), "the range is not finite");
    return ends.add(
        Tensor.of(new double[] {-margin, margin})
            .to(ends.device(), ends.dtype())
            .mul(ends.get(0).eq(ends.get(1))));
  }
}
