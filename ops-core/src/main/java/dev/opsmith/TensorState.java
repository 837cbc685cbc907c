package dev.opsmith;

import dev.opsmith.layout.Shapes;
import dev.opsmith.layout.Walk;
import java.util.Arrays;

/**
 * What the handles of one tensor share. The fields change only when a tensor without elements is
 * resized, and the arrays never do.
 */
final class TensorState {
  Storage storage;
  long[] shape;
  long[] strides;
  int offset;
  long count;
  boolean isNumber;

  private TensorState(Storage storage, int offset, long[] shape, long[] strides, long count) {
    this.storage = storage;
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
    this.count = count;
  }

  /** Row-major order over the whole of a storage. */
  static TensorState filling(Storage storage, long[] givenShape) {
    long[] shape = givenShape.clone();
    long count = Shapes.count(shape);
    if (count != storage.size()) {
      throw new IllegalArgumentException(
          "shape "
              + Arrays.toString(shape)
              + " has "
              + count
              + " elements, but there are "
              + storage.size()
              + " values");
    }
    return new TensorState(storage, 0, shape, Shapes.rowMajorStrides(shape), count);
  }

  static TensorState zeros(DType dtype, long[] shape) {
    return filling(Storage.allocate(dtype, arrayLength(shape)), shape);
  }

  static TensorState number(Scalar value) {
    TensorState state = zeros(value.dtype(), new long[0]);
    if (value.dtype().isFloatingPoint()) {
      state.storage.setDouble(0, value.doubleValue());
    } else {
      state.storage.setLong(0, value.longValue());
    }
    state.isNumber = true;
    return state;
  }

  static TensorState view(Storage storage, long offset, long[] givenShape, long[] givenStrides) {
    long[] shape = givenShape.clone();
    long[] strides = givenStrides.clone();
    long count = Shapes.count(shape);
    Shapes.checkView(shape, strides, offset, storage.size());
    return new TensorState(storage, (int) offset, shape, strides, count);
  }

  /** The number of elements of a shape, if one array can hold them. */
  static int arrayLength(long[] shape) {
    long count = Shapes.count(shape);
    if (count > Storage.MAX_SIZE) {
      throw new IllegalArgumentException(
          "shape "
              + Arrays.toString(shape)
              + " has "
              + count
              + " elements, and a Java array holds"
              + " at most "
              + Storage.MAX_SIZE
              + "; work on a part at a time");
    }
    return (int) count;
  }

  /** The elements in row-major order. */
  Storage copyAs(DType dtype) {
    int length = arrayLength(shape);
    Storage copy = Storage.allocate(dtype, length);
    if (dtype == storage.dtype() && length > 0 && Shapes.isRowMajor(shape, strides)) {
      System.arraycopy(storage.array(), offset, copy.array(), 0, length);
    } else {
      Walk walk = new Walk(shape, strides, offset);
      for (int i = 0; i < length; i++) {
        copy.set(i, storage, walk.next());
      }
    }
    return copy;
  }

  int offsetOf(long[] position) {
    boolean isInside = position.length == shape.length;
    long at = offset;
    for (int dim = 0; isInside && dim < shape.length; dim++) {
      isInside = position[dim] >= -shape[dim] && position[dim] < shape[dim];
      at += (position[dim] < 0 ? position[dim] + shape[dim] : position[dim]) * strides[dim];
    }
    if (!isInside) {
      throw new IllegalArgumentException(
          "shape " + Arrays.toString(shape) + " has no element at " + Arrays.toString(position));
    }
    return (int) at;
  }

  void resize(long[] newShape) {
    if (count != 0) {
      throw new IllegalArgumentException(
          "cannot resize shape "
              + Arrays.toString(shape)
              + " to "
              + Arrays.toString(newShape)
              + ": only a tensor with no elements changes shape");
    }
    TensorState resized = zeros(storage.dtype(), newShape);
    storage = resized.storage;
    shape = resized.shape;
    strides = resized.strides;
    offset = 0;
    count = resized.count;
  }
}
