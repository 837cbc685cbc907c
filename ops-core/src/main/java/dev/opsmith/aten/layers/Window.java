package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.require;

import dev.opsmith.Tensor;

/** How a pooling window moves along one dimension of this size. */
record Window(long size, long kernel, long stride, long padding, long dilation, boolean ceil) {
  /** Checks the arguments for the height, which is axis 0, or the width. */
  static Window of(
      String op,
      Tensor self,
      int axis,
      long[] kernel,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceil) {
    Window window =
        new Window(
            self.size(axis - 2),
            at(op, "kernel_size", kernel, axis, 1),
            at(op, "stride", stride.length == 0 ? kernel : stride, axis, 1),
            at(op, "padding", padding, axis, 0),
            at(op, "dilation", dilation, axis, 1),
            ceil);
    require(
        window.padding <= window.kernel / 2,
        op,
        "padding %s is over half of kernel_size %s",
        padding,
        kernel);
    require(
        window.count() > 0,
        op,
        "a window of %s with dilation %s does not fit in %s with padding %s",
        kernel,
        dilation,
        self,
        padding);
    return window;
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

  /** How many positions a window covers, padding included. */
  long paddedLength(long window) {
    return Math.min(kernel, size + 2 * padding - window * stride);
  }

  private static long at(String op, String name, long[] values, int axis, long least) {
    require(
        values.length == 1 || values.length == 2,
        op,
        "%s is %s, and must have one number or two",
        name,
        values);
    long value = values[Math.min(axis, values.length - 1)];
    require(
        value >= least && value <= Integer.MAX_VALUE,
        op,
        "%s is %s, and must be from %s to %s",
        name,
        values,
        least,
        Integer.MAX_VALUE);
    return value;
  }

  /** Where the window of this number starts, of {@code count} that cover a size. */
  static long adaptiveStart(long window, long count, long size) {
    return window * size / count;
  }

  static long adaptiveEnd(long window, long count, long size) {
    return ((window + 1) * size - 1) / count + 1;
  }
}
