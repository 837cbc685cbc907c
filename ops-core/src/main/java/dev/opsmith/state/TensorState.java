package dev.opsmith.state;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.OffsetIterator;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a tensor shares with its views of other classes. The layout changes only when a tensor
 * without elements is resized, and the arrays never do.
 */
public final class TensorState {
  public Storage storage;
  public long[] shape;
  public long[] strides;
  public long offset;
  public long count;
  public boolean isNumber;

  /** The history that this tensor shares, if not its storage's. */
  public @Nullable GradientState history;

  /** Where the tensor came from, as long as its history has not been written to since. */
  public @Nullable GradientState origin;

  /** Set while the tensor is a value of a trace. */
  public @Nullable ReadListener readListener;

  private TensorState(Storage storage, long offset, long[] shape, long[] strides, long count) {
    this.storage = storage;
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
    this.count = count;
  }

  /** Row-major order over the whole of a storage. */
  public static TensorState filling(Storage storage, long[] givenShape) {
    long[] shape = givenShape.clone();
    long count = Shapes.count(shape);
    if (count != storage.size()) {
      throw Refusals.of(
          "shape %s has %s elements, but there are %s values"
              .formatted(Arrays.toString(shape), count, storage.size()));
    }
    return new TensorState(storage, 0, shape, Shapes.rowMajorStrides(shape), count);
  }

  public static TensorState view(
      Storage storage, long offset, long[] givenShape, long[] givenStrides) {
    long[] shape = givenShape.clone();
    long[] strides = givenStrides.clone();
    long count = Shapes.count(shape);
    Shapes.checkView(shape, strides, offset, storage.size());
    return new TensorState(storage, offset, shape, strides, count);
  }

  /** The same layout over another storage, with no history. */
  public TensorState over(Storage other, long otherOffset) {
    TensorState moved = new TensorState(other, otherOffset, shape, strides, count);
    moved.isNumber = isNumber;
    return moved;
  }

  public boolean hasLayoutOf(TensorState other) {
    boolean isSame = shape.length == other.shape.length;
    for (int dim = 0; isSame && dim < shape.length; dim++) {
      isSame = shape[dim] == other.shape[dim] && strides[dim] == other.strides[dim];
    }
    return isSame;
  }

  /** How many places of storage there are from the first element to the last. */
  public long span() {
    return Shapes.span(shape, strides);
  }

  /** The same layout over a copy, on a device, of the stretch of storage that it spans. */
  public TensorState copyTo(Device device) {
    return over(storage.copyTo(device, count == 0 ? 0 : offset, span()), 0);
  }

  /** The elements in row-major order, on the CPU. */
  public Storage copyAs(DType dtype) {
    if (!(storage.backend() instanceof Cpu) || storage instanceof NoStorage) {
      return copyTo(Device.CPU).copyAs(dtype);
    }
    int length = Shapes.storageSize(shape);
    Storage copy = Storage.allocate(Device.CPU, dtype, length);
    if (dtype == storage.dtype() && length > 0 && Shapes.isRowMajor(shape, strides)) {
      storage.copyToCpu(offset, copy);
    } else {
      OffsetIterator walk = new OffsetIterator(shape, strides, (int) offset);
      for (int i = 0; i < length; i++) {
        copy.set(i, storage, walk.next());
      }
    }
    return copy;
  }

  public long offsetOf(long[] position) {
    boolean isInside = position.length == shape.length;
    long at = offset;
    for (int dim = 0; isInside && dim < shape.length; dim++) {
      isInside = position[dim] >= -shape[dim] && position[dim] < shape[dim];
      at += (position[dim] < 0 ? position[dim] + shape[dim] : position[dim]) * strides[dim];
    }
    if (!isInside) {
      throw Refusals.of(
          "shape " + Arrays.toString(shape) + " has no element at " + Arrays.toString(position));
    }
    return at;
  }

  public void resize(long[] newShape) {
    if (count == 0 && Arrays.equals(shape, newShape)) {
      return; // A view stays one.
    }
    if (count != 0) {
      throw Refusals.of(
          "cannot resize shape %s to %s: only a tensor with no elements changes shape"
              .formatted(Arrays.toString(shape), Arrays.toString(newShape)));
    }
    become(
        filling(
            storage
                .backend()
                .allocate(
                    storage.dtype(),
                    storage instanceof MetaStorage
                        ? Shapes.count(newShape)
                        : Shapes.storageSize(newShape)),
            newShape));
  }

  /** Takes another's storage and geometry, and forgets any history. */
  public void become(TensorState other) {
    storage = other.storage;
    shape = other.shape;
    strides = other.strides;
    offset = other.offset;
    count = other.count;
    history = null;
    origin = null;
  }
}
