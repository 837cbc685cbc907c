package dev.opsmith.aten.views;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;

/** A view under construction: a tensor's sizes and strides, to be taken in any order. */
final class ViewBuilder {
  private final Tensor base;
  private final LongStream.Builder sizes = LongStream.builder();
  private final LongStream.Builder strides = LongStream.builder();
  private long offset;

  ViewBuilder(Tensor base) {
    this.base = base;
    this.offset = base.storageOffset();
  }

  /** Appends the base's dimensions from one up to, but not including, another. */
  ViewBuilder keep(int from, int to) {
    for (int dim = from; dim < to; dim++) {
      add(base.size(dim), base.stride(dim));
    }
    return this;
  }

  ViewBuilder keepFrom(int from) {
    return keep(from, base.dim());
  }

  ViewBuilder add(long size, long stride) {
    sizes.add(size);
    strides.add(stride);
    return this;
  }

  /** Starts the view this far along one of the base's dimensions. */
  ViewBuilder skip(int dim, long count) {
    offset += count * base.stride(dim);
    return this;
  }

  Tensor view() {
    long[] shape = sizes.build().toArray();
    // A view without elements has no first one, and its offset could run past any storage.
    long start = Arguments.count(shape) == 0 ? base.storageOffset() : offset;
    return base.asStrided(shape, strides.build().toArray(), start);
  }
}
