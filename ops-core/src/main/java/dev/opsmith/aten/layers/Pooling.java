package dev.opsmith.aten.layers;

import dev.opsmith.Device;
import dev.opsmith.Index;
import dev.opsmith.Pooled;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/**
 * One value for each window of an image of shape {@code [channels, height, width]}, or of a batch
 * of them. Each list has a number for the height and one for the width, or one for both. With no
 * stride, the windows lie side by side.
 */
public final class Pooling {
  private Pooling() {}

  /** Returns the largest element of each window, and where it was. A NaN is the largest. */
  @Op("max_pool2d_with_indices")
  @KeepsVarargs
  public static Pooled maxPoolWithIndices(
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) @Default("[]") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Length(2) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    Pooled result =
        LayerShapes.maxPoolWithIndices(self, kernelSize, stride, padding, dilation, ceilMode);
    PoolingWindow down = PoolingWindow.of(self, 0, kernelSize, stride, padding, dilation, ceilMode);
    PoolingWindow across =
        PoolingWindow.of(self, 1, kernelSize, stride, padding, dilation, ceilMode);

    PooledPlanes.largest(self, down, across, result);
    return result;
  }

  /** Returns the largest element of each window. A NaN is the largest. */
  @Op("max_pool2d")
  @Composite
  @KeepsVarargs
  public static Tensor maxPool(
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) @Default("[]") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Length(2) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    return self.maxPool2dWithIndices(kernelSize, stride, padding, dilation, ceilMode).output();
  }

  /** Returns the mean of each window, which for integers is rounded toward zero. */
  @Op("avg_pool2d")
  @KeepsVarargs
  public static Tensor avgPool(
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) @Default("[]") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Default("False") boolean ceilMode,
      @Default("True") boolean countIncludePad,
      @Default("None") @Nullable Long divisorOverride) {
    Tensor result =
        LayerShapes.avgPool(
            self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride);
    return PooledPlanes.average(
        self,
        AveragingWindows.of(
            self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride),
        result);
  }

  /**
   * Returns the means of windows that cover the image, as many down and across as {@code
   * outputSize} says.
   */
  @Op("adaptive_avg_pool2d")
  public static Tensor adaptiveAvgPool(Tensor self, @Length(2) long[] outputSize) {
    Tensor result = LayerShapes.adaptiveAvgPool(self, outputSize);
    return result.size(-1) * result.size(-2) == 1
        ? result.copy_(self.mean(new long[] {-2, -1}, true))
        : PooledPlanes.average(self, AveragingWindows.adaptive(self, outputSize), result);
  }

  /** Core ATen's name for {@code adaptive_avg_pool2d}. */
  @Op("_adaptive_avg_pool2d")
  @Composite
  public static Tensor coreAdaptiveAvgPool(Tensor self, @Length(2) long[] outputSize) {
    return self.adaptiveAvgPool2d(outputSize);
  }

  /**
   * Returns the largest element of each of the windows of {@code adaptive_avg_pool2d}, and where it
   * was.
   */
  @Op("adaptive_max_pool2d")
  @Composite
  public static Pooled adaptiveMaxPool(Tensor self, @Length(2) long[] outputSize) {
    LayerShapes.checkImages(self);
    long[] counts = Arguments.perDimension("output_size", outputSize, 2, 1);
    Tensor rows = covers(self.device(), counts[0], self.size(-2)).unsqueeze(1).unsqueeze(-1);
    Tensor places =
        covers(self.device(), counts[1], self.size(-1))
            .unsqueeze(1)
            .add(rows, self.size(-1))
            .flatten(-2)
            .to(self.device());
    Selection best = self.flatten(-2).get(Index.rest(), Index.of(places)).max(-1);
    long[] shape = best.indices().unsqueeze(-1).shape();
    shape[shape.length - 1] = -1;
    return new Pooled(
        best.values(), places.expand(shape).gather(-1, best.indices().unsqueeze(-1)).squeeze(-1));
  }

  /** A row of positions for each adaptive window; a short one repeats its last. */
  private static Tensor covers(Device destination, long count, long size) {
    long longest = size / count + 2;
    return Tables.of(
        destination,
        i ->
            Math.min(
                PoolingWindow.adaptiveStart(i / longest, count, size) + i % longest,
                PoolingWindow.adaptiveEnd(i / longest, count, size) - 1),
        count,
        longest);
  }
}
