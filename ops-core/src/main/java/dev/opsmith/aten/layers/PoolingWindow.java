package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;

/** How a pooling window moves along one dimension of this size. */
record PoolingWindow(
    long size, long kernel, long stride, long padding, long dilation, boolean ceil) {
  /** Checks the arguments for the height, which is axis 0, or the width. */
  static PoolingWindow of(
      Tensor self,
      int axis,
      long[] kernel,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceil) {
    PoolingWindow window =
        new PoolingWindow(
            self.size(axis - 2),
            Arguments.perDimension("kernel_size", kernel, 2, 1)[axis],
            Arguments.perDimension("stride", stride.length == 0 ? kernel : stride, 2, 1)[axis],
            Arguments.perDimension("padding", padding, 2, 0)[axis],
            Arguments.perDimension("dilation", dilation, 2, 1)[axis],
            ceil);
    check(
        window.padding <= window.kernel / 2,
        "padding %s is over half of kernel_size %s",
        padding,
        kernel);
    check(
        window.count() > 0,
        "a window of %s with dilation %s does not fit in %s with padding %s",
        kernel,
        dilation,
        self,
        padding);
    return window;
  }

  /** Does the same for a window with no gaps. */
  static PoolingWindow of(
      Tensor self, int axis, long[] kernel, long[] stride, long[] padding, boolean ceil) {
    return of(self, axis, kernel, stride, padding, new long[] {1}, ceil);
  }

  /** The number of windows. One that would start in the far padding is left out. */
  long count() {
    long room = size + 2 * padding - dilation * (kernel - 1) - 1;
    long count = Math.floorDiv(room + (ceil ? stride - 1 : 0), stride) + 1;
    return ceil && (count - 1) * stride >= size + padding ? count - 1 : count;
  }

  /** A window's first position that is not padding. */
  long start(long window) {
    long start = window * stride - padding;
    return start < 0 ? Math.floorMod(start, dilation) : start;
  }

  long end(long window) {
    return Math.min(window * stride - padding + dilation * (kernel - 1) + 1, size);
  }

  /** Returns whether some window steps over the whole image, and so holds only padding. */
  boolean missesImage() {
    // A window that starts inside the image holds that position.
    long startingBefore = dilation <= size ? 0 : Math.min(count(), (padding + stride - 1) / stride);
    return LongStream.range(0, startingBefore).anyMatch(window -> start(window) >= end(window));
  }

  /** How many positions a window covers, padding included. */
  long paddedLength(long window) {
    return Math.min(kernel, size + 2 * padding - window * stride);
  }

  /** Where the window of this number starts, of {@code count} that cover a size. */
  static long adaptiveStart(long window, long count, long size) {
    return window * size / count;
  }

  static long adaptiveEnd(long window, long count, long size) {
    return ((window + 1) * size - 1) / count + 1;
  }
}
