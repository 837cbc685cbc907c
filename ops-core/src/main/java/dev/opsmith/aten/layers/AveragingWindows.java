package dev.opsmith.aten.layers;

import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.aten.sizes.Tables;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The windows of an average pool. It computes the means and their gradient with other operators,
 * one axis at a time.
 */
record AveragingWindows(Axis down, Axis across, @Nullable Long divisor) {
  /**
   * The windows along the height, which is dimension -2, or along the width.
   *
   * @param counted how many positions each window's mean is taken over
   */
  record Axis(
      int dim,
      long size,
      long count,
      long longest,
      LongUnaryOperator start,
      LongUnaryOperator end,
      LongUnaryOperator counted) {
    /**
     * Lists the positions of each window. A short one is filled up with a spare position after the
     * last.
     */
    Tensor positions(Device device) {
      return Tables.of(
              device,
              i -> {
                long position = start.applyAsLong(i / longest) + i % longest;
                return position < end.applyAsLong(i / longest) ? position : size;
              },
              count * longest)
          .to(device);
    }

    Tensor sum(Tensor images) {
      return images
          .constantPadNd(dim == -1 ? new long[] {0, 1} : new long[] {0, 0, 0, 1})
          .indexSelect(dim, positions(images.device()))
          .unflatten(dim, new long[] {count, longest})
          .sum(new long[] {dim}, false);
    }

    Tensor spread(Tensor shares) {
      Tensor repeated = shares.repeatInterleave(longest, (long) dim);
      return shares
          .newZeros(Sizes.with(shares, dim, size + 1))
          .indexAdd_(dim, positions(shares.device()), repeated)
          .narrow(dim, 0, size);
    }
  }

  static AveragingWindows of(
      Tensor images,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisor) {
    IntFunction<Axis> axis =
        number -> {
          PoolingWindow window =
              PoolingWindow.of(images, number, kernelSize, stride, padding, ceilMode);
          return new Axis(
              number - 2,
              window.size(),
              window.count(),
              Math.min(window.kernel(), window.size()),
              window::start,
              window::end,
              countIncludePad ? window::paddedLength : i -> window.end(i) - window.start(i));
        };
    return new AveragingWindows(axis.apply(0), axis.apply(1), divisor);
  }

  static AveragingWindows adaptive(Tensor images, long[] outputSize) {
    IntFunction<Axis> axis =
        number -> {
          long count = outputSize[number];
          long size = images.size(number - 2);
          LongUnaryOperator start = i -> PoolingWindow.adaptiveStart(i, count, size);
          LongUnaryOperator end = i -> PoolingWindow.adaptiveEnd(i, count, size);
          long longest = count == 0 ? 1 : size / count + (size % count == 0 ? 0 : 2);
          return new Axis(
              number - 2,
              size,
              count,
              longest,
              start,
              end,
              i -> end.applyAsLong(i) - start.applyAsLong(i));
        };
    return new AveragingWindows(axis.apply(0), axis.apply(1), null);
  }

  Tensor average(Tensor images) {
    return across
        .sum(down.sum(Precision.widen(images)))
        .div(divisors(images.device()), images.dtype().isFloatingPoint() ? null : "trunc")
        .to(images.dtype());
  }

  /** Shares the gradient of each mean among the elements of its window. */
  Tensor spread(Tensor grad) {
    return down.spread(across.spread(Precision.widen(grad).div(divisors(grad.device()))))
        .to(grad.dtype());
  }

  Tensor divisors(Device device) {
    if (divisor != null) {
      return Tensor.number(divisor);
    }
    Tensor heights = Tables.of(device, down.counted()::applyAsLong, down.count(), 1);
    return heights.mul(Tables.of(device, across.counted()::applyAsLong, across.count())).to(device);
  }
}
