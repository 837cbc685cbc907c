package dev.opsmith.aten.products;

/** The sizes of a two-dimensional convolution of images whose channels come last. */
record ImageGeometry(int images, int channels, Side down, Side across) {
  /** The sizes along the height or the width. */
  record Side(int size, int kernel, int stride, int padding, int dilation, int outputs) {
    static Side of(Patches.Axis axis) {
      return new Side(
          Math.toIntExact(axis.size()),
          Math.toIntExact(axis.kernel()),
          Math.toIntExact(axis.stride()),
          Math.toIntExact(axis.padding()),
          Math.toIntExact(axis.dilation()),
          Math.toIntExact(axis.outputSize()));
    }

    /** Returns the position that a tap reads for an output, which may lie in the padding. */
    int position(int output, int tap) {
      return output * stride - padding + tap * dilation;
    }

    boolean contains(int position) {
      return position >= 0 && position < size;
    }

    /** Returns whether each output reads the input at its own position and no other. */
    boolean isPointwise() {
      return kernel == 1 && stride == 1 && padding == 0;
    }
  }

  /** Returns where a pixel starts in a contiguous batch. */
  int pixel(int image, int y, int x) {
    return ((image * down.size() + y) * across.size() + x) * channels;
  }

  int outputPositions() {
    return images * down.outputs() * across.outputs();
  }
}
