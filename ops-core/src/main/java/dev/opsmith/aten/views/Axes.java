package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;

/** A view under construction: a tensor's sizes and strides, to be taken in any order. */
final class Axes {
  private final Tensor base;
  private final LongStream.Builder sizes = LongStream.builder();
  private final LongStream.Builder strides = LongStream.builder();
  private long offset;

  Axes(Tensor base) {
    this.base = base;
    this.offset = base.storageOffset();
  }

  /** Appends the base's dimensions from one up to, but not including, another. */
  Axes keep(int from, int to) {
    for (int dim = from; dim < to; dim++) {
      add(base.size(dim), base.stride(dim));
    }
    return this;
  }

  Axes keepFrom(int from) {
    return keep(from, base.dim());
  }

  Axes add(long size, long stride) {
    sizes.add(size);
    strides.add(stride);
    return this;
  }

  /** Starts the view this far along one of the base's dimensions. */
  Axes skip(int dim, long count) {
    offset += count * base.stride(dim);
    return this;
  }

  Tensor view(String op) {
    long[] shape = sizes.build().toArray();
    // A view without elements has no first one, and its offset could run past any storage.
    long start = Arguments.count(op, shape) == 0 ? base.storageOffset() : offset;
    return within(op, () -> base.asStrided(shape, strides.build().toArray(), start));
  }
}
