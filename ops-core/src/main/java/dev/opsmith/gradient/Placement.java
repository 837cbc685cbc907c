package dev.opsmith.gradient;

import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.layout.Overlap;
import dev.opsmith.state.TensorState;
import java.util.Arrays;
import java.util.List;

/** Where a tensor's elements lie in its storage. */
final class Placement {
  private final long[] shape;
  private final long[] strides;
  private final long offset;

  private Placement(long[] shape, long[] strides, long offset) {
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
  }

  static Placement of(TensorState state) {
    return new Placement(state.shape, state.strides, state.offset);
  }

  static Placement whole(Storage storage) {
    return new Placement(new long[] {storage.size()}, new long[] {1}, 0);
  }

  boolean isSameAs(Placement other) {
    return offset == other.offset
        && Arrays.equals(shape, other.shape)
        && Arrays.equals(strides, other.strides);
  }

  /** These elements of a tensor that stands for the whole storage. */
  Tensor in(Tensor whole) {
    return whole.asStrided(shape, strides, offset);
  }

  /** The gradient of the whole storage, given that of these elements. */
  Tensor spread(Tensor gradient, long storageSize) {
    Tensor whole = gradient.newZeros(storageSize);
    if (Overlap.within(shape, strides)) {
      return whole.indexPut_(
          List.of(in(Ops.arange(storageSize, null, null, gradient.device()))), gradient, true);
    }
    in(whole).copy_(gradient);
    return whole;
  }
}
