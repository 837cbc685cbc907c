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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/**
 * One value for each window of an image of shape {@code [channels, height, width]}, or of a batch
 * of them. Each list has a number for the height and one for the width, or one for both. With no
 * stride, the windows lie side by side.
 */
@ParamDoc(
    name = "self",
    text =
        "images of shape {@code [batch, channels, height, width]}; the batch dimension may"
            + " be left out")
@ParamDoc(
    name = "kernelSize",
    text =
        "the size of a window, as one number for the height and one for the width, or one"
            + " for both")
@ParamDoc(
    name = "stride",
    text =
        "the distance between windows, as one number for the height and one for the width,"
            + " or one for both; an empty list means the size of a window")
@ParamDoc(
    name = "padding",
    text =
        "the padding on each side, as one number for the height and one for the width, or"
            + " one for both; it is at most half the size of a window")
@ParamDoc(
    name = "dilation",
    text =
        "the distance between the elements of a window, as one number for the height and"
            + " one for the width, or one for both")
@ParamDoc(name = "outputSize", text = "the height and the width of the result")
public final class Pooling {
  private Pooling() {}

  /**
   * Returns the largest element of each sliding window of an image, and its position. A NaN counts
   * as the largest element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return the maxima as {@code output} and their int64 {@code indices}, both of shape {@code
   *     [batch, channels, outHeight, outWidth]}, without the batch dimension if {@code self} has
   *     none; an index counts row by row through its own channel, as {@code y * width + x}
   */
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

  /**
   * Returns the largest element of each sliding window of an image. A NaN counts as the largest
   * element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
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

  /**
   * Returns the mean of each sliding window of an image. The padding consists of zeros, and a mean
   * of integers is rounded toward zero.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - kernelSize) /
   * stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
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
   * Resizes an image to a given size by averaging windows that together cover it. Of {@code n}
   * windows along a dimension, window {@code i} runs from {@code floor(i * size / n)} up to, but
   * not including, {@code ceil((i + 1) * size / n)}.
   *
   * @param self floating-point images of shape {@code [batch, channels, height, width]}; the batch
   *     dimension may be left out
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
  @Op("adaptive_avg_pool2d")
  public static Tensor adaptiveAvgPool(Tensor self, @Length(2) long[] outputSize) {
    Tensor result = LayerShapes.adaptiveAvgPool(self, outputSize);
    return result.size(-1) * result.size(-2) == 1
        ? result.copy_(self.mean(new long[] {-2, -1}, true))
        : PooledPlanes.average(self, AveragingWindows.adaptive(self, outputSize), result);
  }

  /**
   * Resizes an image to a given size by averaging windows that together cover it. It is the same as
   * {@code adaptive_avg_pool2d}, under the name that Core ATen uses.
   *
   * @param self floating-point images of shape {@code [batch, channels, height, width]}; the batch
   *     dimension may be left out
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
  @Op("_adaptive_avg_pool2d")
  @Composite
  public static Tensor coreAdaptiveAvgPool(Tensor self, @Length(2) long[] outputSize) {
    return self.adaptiveAvgPool2d(outputSize);
  }

  /**
   * Resizes an image to a given size by taking the largest element of each window, and also returns
   * the positions of those elements. The windows are those of {@code adaptive_avg_pool2d}.
   *
   * @return the maxima as {@code output} and their int64 {@code indices}, both of shape {@code
   *     [batch, channels, outHeight, outWidth]}, without the batch dimension if {@code self} has
   *     none; an index counts row by row through its own channel, as {@code y * width + x}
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
