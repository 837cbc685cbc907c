package dev.opsmith.gradient;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.shape.Overlap;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.TensorState;
import java.util.Arrays;
import java.util.List;

/** Where a tensor's elements lie in its storage. */
final class ViewGeometry {
  private final long[] shape;
  private final long[] strides;
  private final long offset;

  private ViewGeometry(long[] shape, long[] strides, long offset) {
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
  }

  static ViewGeometry of(TensorState state) {
    return new ViewGeometry(state.shape, state.strides, state.offset);
  }

  static ViewGeometry whole(long storageSize) {
    return new ViewGeometry(new long[] {storageSize}, new long[] {1}, 0);
  }

  boolean isSameAs(ViewGeometry other) {
    return offset == other.offset
        && Arrays.equals(shape, other.shape)
        && Arrays.equals(strides, other.strides);
  }

  /** Whether the elements fill a stretch of storage, in any order, each in a place of its own. */
  boolean isDense() {
    return Shapes.count(shape) == Shapes.span(shape, strides) && !Overlap.within(shape, strides);
  }

  /** Whether these are some but not all of the elements of a dense geometry, each of them once. */
  boolean isPartOf(ViewGeometry other) {
    return Shapes.count(shape) < Shapes.count(other.shape) && isWithin(other);
  }

  /** Whether these are some or all of them. */
  boolean isWithin(ViewGeometry other) {
    long count = Shapes.count(shape);
    long room = Shapes.count(other.shape);
    return count > 0
        && offset >= other.offset
        && offset + Shapes.span(shape, strides) <= other.offset + room
        && other.isDense()
        && !Overlap.within(shape, strides);
  }

  boolean hasStridesOf(Tensor tensor) {
    return Arrays.equals(strides, tensor.strides());
  }

  /** Returns zeros with the shape and strides of this dense geometry. */
  Tensor zerosLike(Tensor model) {
    return model.newZeros(Shapes.count(shape)).asStrided(shape, strides, 0L);
  }

  /** These elements of a tensor that stands for a dense geometry, and has its strides. */
  Tensor within(ViewGeometry outer, Tensor tensor) {
    return tensor.asStrided(shape, strides, tensor.storageOffset() + offset - outer.offset);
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
