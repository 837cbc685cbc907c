package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;

/**
 * Copies elements of any dtype, so that a kernel that only moves data needs no code for each dtype.
 */
public final class Elements {

  private Elements() {}

  /**
   * Copies a tensor's elements into another tensor of the same shape. They are cast as by {@link
   * Storage#set}. The two tensors may overlap.
   */
  public static void copy(Tensor source, Tensor target) {
    Arguments.check(
        Arrays.equals(source.shape(), target.shape()) && target.numel() <= Integer.MAX_VALUE,
        "a copy needs one shape of under 2^31 elements, but got %s and %s",
        source,
        target);
    new BlockCopy(apartFrom(target, source), target).run();
  }

  /**
   * Returns whether two tensors may share elements. This is true if the ranges of storage that they
   * span intersect.
   */
  public static boolean mayOverlap(Tensor a, Tensor b) {
    return a.storage().asReal().array() == b.storage().asReal().array()
        && a.numel() > 0
        && b.numel() > 0
        && startInBytes(a) < endInBytes(b)
        && startInBytes(b) < endInBytes(a);
  }

  private static long startInBytes(Tensor tensor) {
    return tensor.storageOffset() * tensor.dtype().bytes();
  }

  private static long endInBytes(Tensor tensor) {
    return startInBytes(tensor) + span(tensor) * tensor.dtype().bytes();
  }

  /**
   * Returns an input of the target's shape that an element-by-element write to the target cannot
   * disturb: the input itself if they are apart or the very same view, and otherwise a copy.
   */
  static Tensor apartFrom(Tensor target, Tensor input) {
    if (!mayOverlap(target, input)
        || (target.dtype() == input.dtype()
            && target.storageOffset() == input.storageOffset()
            && Arrays.equals(target.strides(), input.strides()))) {
      return input;
    }
    Tensor copy = Tensor.zeros(input.dtype(), input.shape());
    new BlockCopy(input, copy).run();
    return copy;
  }

  /**
   * Copies {@code length} evenly spaced elements from one storage to another. The source and target
   * elements must not overlap. A stride may be negative.
   */
  public static void copy(
      Storage source, int from, int fromStride, Storage target, int to, int toStride, int length) {
    StridedCopies.copy(source, from, fromStride, target, to, toStride, length);
  }

  /**
   * Returns a view of a complex tensor's real and imaginary parts, along a new last dimension of
   * size 2. A real tensor is returned as it is. Unlike {@code viewAsReal}, this calls no operator.
   */
  public static Tensor parts(Tensor tensor) {
    if (!tensor.dtype().isComplex()) {
      return tensor;
    }
    int dims = tensor.dim();
    long[] shape = Arrays.copyOf(tensor.shape(), dims + 1);
    long[] strides = new long[dims + 1];
    shape[dims] = 2;
    Arrays.setAll(strides, dim -> dim == dims ? 1 : 2 * tensor.stride(dim));
    return Tensor.over(tensor.storage().asReal(), 2 * tensor.storageOffset(), shape, strides);
  }

  /**
   * Returns the length of the range of storage from a tensor's first element to its last, including
   * any gaps.
   */
  public static long span(Tensor tensor) {
    return Shapes.span(tensor.shape(), tensor.strides());
  }
}
