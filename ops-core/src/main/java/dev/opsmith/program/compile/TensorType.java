package dev.opsmith.program.compile;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that the Meta backend knows of a tensor. Its arrays are never changed. */
@SuppressWarnings("ArrayRecordComponent") // It compares their elements.
record TensorType(DType dtype, long[] shape, long[] strides, long offset, long storageSize) {
  static TensorType of(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    return new TensorType(
        state.storage.dtype(), state.shape, state.strides, state.offset, state.storage.size());
  }

  /**
   * Leaves out where an input lies in its storage, so that all the batches of one array share a
   * plan.
   */
  static TensorType ofInput(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    return new TensorType(state.storage.dtype(), state.shape, state.strides, 0, state.span());
  }

  static TensorType rowMajor(DType dtype, long... shape) {
    return new TensorType(dtype, shape, Shapes.rowMajorStrides(shape), 0, Shapes.count(shape));
  }

  TensorType rowMajor() {
    return rowMajor(dtype, shape);
  }

  long count() {
    return Shapes.count(shape);
  }

  long bytes() {
    return count() * dtype.bytes();
  }

  /** Returns whether its elements fill its storage, in any order. */
  boolean isDense() {
    return offset == 0 && storageSize == count() && hasStrides(Shapes.denseStrides(shape, strides));
  }

  boolean hasElementsLike(TensorType other) {
    return dtype == other.dtype && Arrays.equals(shape, other.shape);
  }

  /** Returns whether the two differ at most in strides that lead to no element. */
  boolean isLaidOutLike(TensorType other) {
    return hasElementsLike(other)
        && offset == other.offset
        && storageSize == other.storageSize
        && hasStrides(other.strides);
  }

  boolean hasStrides(long[] others) {
    for (int dim = 0; dim < shape.length; dim++) {
      if (shape[dim] > 1 && strides[dim] != others[dim]) {
        return count() == 0;
      }
    }
    return true;
  }

  TensorType broadcastTo(long[] larger) {
    return new TensorType(
        dtype, larger, Shapes.broadcastStrides(shape, strides, larger.length), offset, storageSize);
  }

  /** Returns a tensor of this type, whose elements may be anything. */
  Tensor allocate(Device device) {
    return over(Outputs.allocateUncleared(device, dtype, storageSize).storage());
  }

  Tensor over(Storage storage) {
    return Tensor.over(storage, offset, shape, strides);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TensorType that
        && hasElementsLike(that)
        && offset == that.offset
        && storageSize == that.storageSize
        && Arrays.equals(strides, that.strides);
  }

  @Override
  public int hashCode() {
    return (dtype.hashCode() * 31 + Arrays.hashCode(shape)) * 31 + Arrays.hashCode(strides);
  }

  @Override
  public String toString() {
    return dtype + Arrays.toString(shape);
  }
}
