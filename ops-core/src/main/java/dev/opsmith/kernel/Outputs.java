package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.History;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Overlap;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.ArrayPool;
import dev.opsmith.state.TensorAccess;
import java.util.Arrays;

/**
 * The rules for an {@code out} argument: it has the result's dtype, and either the result's shape
 * or no elements, when it is resized. No two of its elements share a place in storage.
 */
public final class Outputs {
  private Outputs() {}

  /**
   * Checks that {@code out} can take a result, and changes nothing.
   *
   * @throws IllegalArgumentException if it cannot
   */
  public static void check(Tensor out, DType dtype, long... shape) {
    if (out.dtype() != dtype) {
      throw Refusals.of("out is " + out.dtype() + ", but the result is " + dtype);
    }
    if (out.numel() > 0 && !Arrays.equals(out.shape(), shape)) {
      throw Refusals.of(
          "out has shape %s, but the result has %s; pass that shape, or an empty tensor to be resized"
              .formatted(Arrays.toString(out.shape()), Arrays.toString(shape)));
    }
    checkWritable(out);
  }

  /**
   * Checks that no two elements of a tensor that is to be written share a place in storage.
   *
   * @throws IllegalArgumentException if they do
   */
  public static void checkWritable(Tensor target) {
    Arguments.check(
        target.isContiguous() || !Overlap.within(target.shape(), target.strides()),
        "the elements to write overlap (shape %s, strides %s); pass a tensor whose elements do not",
        target.shape(),
        target.strides());
  }

  /** Returns a new row-major result, or refuses a shape that is negative or too large. */
  public static Tensor allocate(DType dtype, long... shape) {
    return Tensor.zeros(dtype, shape);
  }

  /**
   * Does what {@link #allocateOn} does, but the result may hold anything on the CPU too. That
   * spares a program the clearing of memory that it reuses. The kernel must set every element.
   */
  public static Tensor allocateUncleared(Device device, DType dtype, long... shape) {
    return ArrayPool.holds(dtype) && device.equals(Device.CPU)
        ? Tensor.over(
            Storage.wrap(dtype, ArrayPool.takeUncleared(dtype, Shapes.storageSize(shape))), shape)
        : allocateOn(device, dtype, shape);
  }

  /**
   * Returns a new row-major result on a device. It holds zeros on the CPU, and anything elsewhere.
   * A {@code Meta} kernel that passes its argument's device can also be called by the CPU's kernel,
   * to check the arguments and make the tensor to fill.
   */
  public static Tensor allocateOn(Device device, DType dtype, long... shape) {
    return device.equals(Device.CPU)
        ? allocate(dtype, shape)
        : Tensor.over(Storage.allocate(device, dtype, Shapes.count(shape)), shape);
  }

  /**
   * Returns the strides of a copy of {@code tensor} that keeps its order in storage and has no
   * gaps.
   */
  public static long[] stridesLike(Tensor tensor) {
    return Shapes.denseStrides(tensor.shape(), tensor.strides());
  }

  /**
   * Checks {@code out} and resizes it if it is empty. Call it once nothing else can refuse the
   * call.
   *
   * @return {@code out}, which has the shape, and may have any strides
   */
  public static Tensor prepare(Tensor out, DType dtype, long... shape) {
    check(out, dtype, shape);
    if (!Arrays.equals(out.shape(), shape)) {
      TensorAccess.state(out).resize(shape);
    }
    return out;
  }

  /**
   * Prepares {@code out} and copies a finished result into it: the shortest out overload, and one
   * that a composite may use.
   *
   * @return {@code out}
   */
  public static Tensor write(Tensor result, Tensor out) {
    return prepare(out, result.dtype(), result.shape()).copy_(result);
  }

  /**
   * Gives a tensor another shape and strides from the same offset, and returns it. If its storage
   * is too short, it gets a longer copy. A tensor that has the shape already is left as it is.
   *
   * @throws UnsupportedOperationException if gradients are recorded for it
   */
  public static Tensor resize(Tensor tensor, long[] shape, long[] strides) {
    if (Arrays.equals(tensor.shape(), shape)) {
      return tensor;
    }
    if (tensor.requiresGrad()) {
      throw new UnsupportedOperationException(tensor + " has a gradient, so it cannot be resized");
    }
    Storage storage = tensor.storage();
    long needed = tensor.storageOffset() + Shapes.span(shape, strides);
    if (needed > storage.size()) {
      Storage longer = Storage.allocate(tensor.device(), tensor.dtype(), needed);
      if (!tensor.device().equals(Device.META)) {
        longer.copyFromCpu(0, storage.copyTo(Device.CPU, 0, storage.size()));
      }
      storage = longer;
    }
    TensorAccess.state(tensor)
        .become(TensorAccess.state(Tensor.over(storage, tensor.storageOffset(), shape, strides)));
    return tensor;
  }

  /**
   * Cuts a view that the kernel has just made off from any gradient history, past or to come, and
   * returns it.
   */
  public static Tensor withoutHistory(Tensor view) {
    History.detach(view);
    return view;
  }

  /** Does {@link #check(Tensor, DType, long[])} under a name. */
  public static void check(String operator, Tensor out, DType dtype, long... shape) {
    Refusals.checking(operator, () -> check(out, dtype, shape));
  }

  /** Does {@link #checkWritable(Tensor)} under a name. */
  public static void checkWritable(String operator, Tensor target) {
    Refusals.checking(operator, () -> checkWritable(target));
  }

  /** Does {@link #allocate(DType, long[])} under a name. */
  public static Tensor allocate(String operator, DType dtype, long... shape) {
    return Refusals.naming(operator, () -> allocate(dtype, shape));
  }

  /** Does {@link #prepare(Tensor, DType, long[])} under a name. */
  public static Tensor prepare(String operator, Tensor out, DType dtype, long... shape) {
    return Refusals.naming(operator, () -> prepare(out, dtype, shape));
  }

  /** Does {@link #write(Tensor, Tensor)} under a name. */
  public static Tensor write(String operator, Tensor result, Tensor out) {
    return prepare(operator, out, result.dtype(), result.shape()).copy_(result);
  }
}
