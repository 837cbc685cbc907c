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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(name = "self", text = "the floating-point values to count, of any shape")
@ParamDoc(
    name = "weight",
    text =
        "the amount that each value adds to its bin, with the shape and dtype of"
            + " {@code self}; null means 1 each")
@ParamDoc(
    name = "density",
    text =
        "whether to divide by the total count and by the size of each bin, so that the"
            + " histogram integrates to 1")
public final class Histograms {
  private Histograms() {}

  /**
   * Counts how often each non-negative integer occurs in a vector, or adds up the weights of its
   * occurrences.
   *
   * @param self a vector of integers, none of them negative
   * @param weights the amount that each element adds to its bin, with the shape of {@code self};
   *     null means 1 each
   * @param minlength the smallest number of bins, which must not be negative
   * @return a vector whose element {@code i} belongs to the integer {@code i}, of length {@code
   *     max(self) + 1} or {@code minlength}, whichever is greater; it is int64 without weights or
   *     without elements, float32 for float32 weights, and otherwise float64
   */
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
   * Counts the elements of a tensor in bins of equal width from {@code min} to {@code max}. A bin
   * includes its lower edge, and the last bin also includes its upper edge. Elements outside the
   * bins are ignored. If {@code min} equals {@code max}, the bins run from the smallest element to
   * the largest.
   *
   * @param self the values to count, of any shape; they must not be bool
   * @param bins the number of bins, which must be positive
   * @param min the lower edge of the first bin
   * @param max the upper edge of the last bin
   * @return the counts, of shape {@code [bins]} and in the dtype of {@code self}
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
   * Computes a histogram of all elements, with bins of equal width. A bin includes its lower edge,
   * and the last bin also includes its upper edge. Elements outside the bins are ignored.
   *
   * @param bins the number of bins, which must be positive
   * @param range two numbers, the lower edge of the first bin and the upper edge of the last; null
   *     means the smallest and the largest element
   * @return {@code hist} of shape {@code [bins]} and {@code binEdges} of shape {@code [bins + 1]},
   *     both in the dtype of {@code self}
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

  /**
   * Computes a histogram of all elements, with the given bin edges. A bin includes its lower edge,
   * and the last bin also includes its upper edge. Elements outside the bins are ignored.
   *
   * @param bins the edges in ascending order, as a vector of at least two elements in the dtype of
   *     {@code self}
   * @return {@code hist}, a vector with one element fewer than {@code bins}, and {@code binEdges},
   *     a copy of {@code bins}; both have the dtype of {@code self}
   */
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

  /**
   * Computes a multidimensional histogram of points, with bins of equal width along each
   * coordinate. A bin includes its lower edge, and the last bin also includes its upper edge.
   * Points outside the bins are ignored.
   *
   * @param self the floating-point points, of shape {@code [..., d]} with at least two dimensions,
   *     where {@code d} is the number of coordinates
   * @param bins the number of bins for each of the {@code d} coordinates; each must be positive
   * @param range the lowest and the highest edge for each coordinate in turn, {@code 2 * d} numbers
   *     in all; null means the smallest and the largest value of each coordinate
   * @param weight the amount that each point adds to its cell, with the dtype of {@code self} and
   *     its shape without the last dimension; null means 1 each
   * @return {@code hist}, whose shape is {@code bins}, and {@code binEdges}, which has a vector of
   *     {@code bins[i] + 1} edges for each coordinate {@code i}; all have the dtype of {@code self}
   */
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
   * Computes a multidimensional histogram of points, with the given bin edges along each
   * coordinate. A bin includes its lower edge, and the last bin also includes its upper edge.
   * Points outside the bins are ignored.
   *
   * @param self the floating-point points, of shape {@code [..., d]} with at least two dimensions,
   *     where {@code d} is the number of coordinates
   * @param bins for each of the {@code d} coordinates, a vector of at least two ascending edges in
   *     the dtype of {@code self}
   * @param range has no effect, because {@code bins} gives the edges
   * @param weight the amount that each point adds to its cell, with the dtype of {@code self} and
   *     its shape without the last dimension; null means 1 each
   * @return {@code hist}, which has a dimension for each coordinate with one element fewer than
   *     that has edges, and {@code binEdges}, a copy of {@code bins}; all have the dtype of {@code
   *     self}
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
