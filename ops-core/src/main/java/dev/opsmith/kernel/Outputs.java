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
 * Allocates a kernel's results, and validates and prepares its {@code out} arguments.
 *
 * <p>An {@code out} tensor must have the result's dtype. It must either have the result's shape or
 * be empty, in which case it is resized. No two of its elements may share a location in storage. A
 * method throws {@link IllegalArgumentException} if {@code out} breaks these rules.
 */
public final class Outputs {
  private Outputs() {}

  /**
   * Checks that {@code out} can receive a result of this dtype and shape, without changing it.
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
   * Checks that a tensor can be written to, which requires that no two of its elements share a
   * location in storage.
   *
   * @throws IllegalArgumentException if any elements overlap
   */
  public static void checkWritable(Tensor target) {
    Arguments.check(
        target.isContiguous() || !Overlap.within(target.shape(), target.strides()),
        "the elements to write overlap (shape %s, strides %s); pass a tensor whose elements do not",
        target.shape(),
        target.strides());
  }

  /**
   * Allocates a row-major tensor of zeros on the CPU. Throws if a size is negative or the shape is
   * too large.
   */
  public static Tensor allocate(DType dtype, long... shape) {
    return Tensor.zeros(dtype, shape);
  }

  /**
   * Allocates a row-major tensor whose elements may have any values, so the kernel must set every
   * one. Unlike {@link #allocateOn}, this saves a program from having to zero the CPU memory that
   * it reuses.
   */
  public static Tensor allocateUncleared(Device device, DType dtype, long... shape) {
    return ArrayPool.holds(dtype) && device.equals(Device.CPU)
        ? Tensor.over(
            Storage.wrap(dtype, ArrayPool.takeUncleared(dtype, Shapes.storageSize(shape))), shape)
        : allocateOn(device, dtype, shape);
  }

  /**
   * Allocates a row-major tensor on a device. Its elements are zero on the CPU, and unspecified on
   * other devices.
   *
   * <p>If your {@code Meta} kernel allocates its result on its argument's device, your CPU kernel
   * can call it to validate the arguments and allocate the tensor to fill.
   */
  public static Tensor allocateOn(Device device, DType dtype, long... shape) {
    return device.equals(Device.CPU)
        ? allocate(dtype, shape)
        : Tensor.over(Storage.allocate(device, dtype, Shapes.count(shape)), shape);
  }

  /**
   * Returns the strides for a copy of {@code tensor} that has the same order in storage, but no
   * gaps.
   */
  public static long[] stridesLike(Tensor tensor) {
    return Shapes.denseStrides(tensor.shape(), tensor.strides());
  }

  /**
   * Checks {@code out}, and resizes it if it is empty. Call this after all your other checks, so
   * that a rejected call leaves {@code out} unchanged.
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
   * Prepares {@code out}, and copies a finished result into it. This is the simplest way to write
   * an out overload, and a composite may use it too.
   *
   * @return {@code out}
   */
  public static Tensor write(Tensor result, Tensor out) {
    return prepare(out, result.dtype(), result.shape()).copy_(result);
  }

  /**
   * Changes a tensor's shape and strides in place, and returns the tensor. Its storage offset stays
   * the same. If its storage is too short, it is replaced with a longer copy. A tensor that already
   * has the shape is left unchanged.
   *
   * @throws UnsupportedOperationException if the tensor requires a gradient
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
   * Stops gradients from flowing through a view that the kernel has just created, and returns the
   * view. This applies both to the history that its base has now, and to any that the base gets
   * later.
   */
  public static Tensor withoutHistory(Tensor view) {
    History.detach(view);
    return view;
  }

  /**
   * Checks {@code out} as {@link #check(Tensor, DType, long[])} does, and starts any error message
   * with {@code operator}.
   */
  public static void check(String operator, Tensor out, DType dtype, long... shape) {
    Refusals.checking(operator, () -> check(out, dtype, shape));
  }

  /**
   * Checks for overlap as {@link #checkWritable(Tensor)} does, and starts any error message with
   * {@code operator}.
   */
  public static void checkWritable(String operator, Tensor target) {
    Refusals.checking(operator, () -> checkWritable(target));
  }

  /**
   * Allocates a tensor as {@link #allocate(DType, long[])} does, and starts any error message with
   * {@code operator}.
   */
  public static Tensor allocate(String operator, DType dtype, long... shape) {
    return Refusals.naming(operator, () -> allocate(dtype, shape));
  }

  /**
   * Prepares {@code out} as {@link #prepare(Tensor, DType, long[])} does, and starts any error
   * message with {@code operator}.
   */
  public static Tensor prepare(String operator, Tensor out, DType dtype, long... shape) {
    return Refusals.naming(operator, () -> prepare(out, dtype, shape));
  }

  /**
   * Copies a result into {@code out} as {@link #write(Tensor, Tensor)} does, and starts any error
   * message with {@code operator}.
   */
  public static Tensor write(String operator, Tensor result, Tensor out) {
    return prepare(operator, out, result.dtype(), result.shape()).copy_(result);
  }
}
