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
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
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

    long width = across.count();
    Lines.forEach(
        Arguments.dims(self, -2, -1),
        lines -> {
          for (long i = 0; i < lines[1].length(); i++) {
            long best = largest(lines[0], down, i / width, across, i % width);

            lines[1].set(i, lines[0], best);
            lines[2].setLong(i, best);
          }
        },
        self,
        result.output(),
        result.indices());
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
    PoolingWindow down = PoolingWindow.of(self, 0, kernelSize, stride, padding, ceilMode);
    PoolingWindow across = PoolingWindow.of(self, 1, kernelSize, stride, padding, ceilMode);
    long width = across.count();
    Lines.forEach(
        Arguments.dims(self, -2, -1),
        lines -> {
          for (long i = 0; i < lines[1].length(); i++) {
            long row = i / width;
            long column = i % width;
            Box box =
                new Box(down.start(row), down.end(row), across.start(column), across.end(column));
            long count =
                countIncludePad ? down.paddedLength(row) * across.paddedLength(column) : box.area();
            box.average(
                lines[0],
                across.size(),
                divisorOverride == null ? count : divisorOverride,
                lines[1],
                i);
          }
        },
        self,
        result);
    return result;
  }

  /**
   * Returns the means of windows that cover the image, as many down and across as {@code
   * outputSize} says.
   */
  @Op("adaptive_avg_pool2d")
  public static Tensor adaptiveAvgPool(Tensor self, @Length(2) long[] outputSize) {
    Tensor result = LayerShapes.adaptiveAvgPool(self, outputSize);
    long rows = outputSize[0];
    long columns = outputSize[1];
    long height = self.size(-2);
    long width = self.size(-1);

    Lines.forEach(
        Arguments.dims(self, -2, -1),
        lines -> {
          for (long i = 0; i < lines[1].length(); i++) {
            long row = i / columns;
            long column = i % columns;
            Box box =
                new Box(
                    PoolingWindow.adaptiveStart(row, rows, height),
                    PoolingWindow.adaptiveEnd(row, rows, height),
                    PoolingWindow.adaptiveStart(column, columns, width),
                    PoolingWindow.adaptiveEnd(column, columns, width));
            box.average(lines[0], width, box.area(), lines[1], i);
          }
        },
        self,
        result);
    return result;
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

  private record Box(long top, long bottom, long left, long right) {
    long area() {
      return (bottom - top) * (right - left);
    }

    void average(Line image, long width, long divisor, Line out, long index) {
      boolean isFloating = image.dtype().isFloatingPoint();
      double real = 0;
      long whole = 0;
      for (long row = top; row < bottom; row++) {
        for (long at = row * width + left; at < row * width + right; at++) {
          if (isFloating) {
            real += image.getDouble(at);
          } else {
            whole += image.getLong(at);
          }
        }
      }
      if (isFloating) {
        out.setDouble(index, real / (double) divisor);
      } else {
        out.setLong(index, whole / divisor);
      }
    }
  }

  /** Returns the position of the first of the largest elements, or of the last NaN. */
  private static long largest(
      Line image, PoolingWindow down, long row, PoolingWindow across, long column) {
    boolean isFloating = image.dtype().isFloatingPoint();
    long left = across.start(column);
    long right = across.end(column);
    long best = -1;
    for (long y = down.start(row), bottom = down.end(row); y < bottom; y += down.dilation()) {
      for (long x = left; x < right; x += across.dilation()) {
        long at = y * across.size() + x;
        if (best < 0
            || (isFloating
                ? Double.isNaN(image.getDouble(at)) || image.getDouble(at) > image.getDouble(best)
                : image.getLong(at) > image.getLong(best))) {
          best = at;
        }
      }
    }
    return best;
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
