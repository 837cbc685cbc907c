package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.layout.Overlap;
import dev.opsmith.layout.Walk;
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
   * @param operator the qualified name, for the message
   * @throws IllegalArgumentException if it cannot
   */
  public static void check(String operator, Tensor out, DType dtype, long... shape) {
    if (out.dtype() != dtype) {
      throw new IllegalArgumentException(
          operator + ": out is " + out.dtype() + ", but the result is " + dtype);
    }
    if (out.numel() > 0 && !Arrays.equals(out.shape(), shape)) {
      throw new IllegalArgumentException(
          operator
              + ": out has shape "
              + Arrays.toString(out.shape())
              + ", but the result has "
              + Arrays.toString(shape)
              + "; pass that shape, or an empty tensor to be resized");
    }
    if (!out.isContiguous() && Overlap.within(out.shape(), out.strides())) {
      throw new IllegalArgumentException(
          operator
              + ": the elements of out overlap (shape "
              + Arrays.toString(out.shape())
              + ", strides "
              + Arrays.toString(out.strides())
              + "); pass one whose elements do not");
    }
  }

  /**
   * Checks {@code out} and resizes it if it is empty. Call it once nothing else can refuse the
   * call.
   *
   * @return {@code out}, which has the shape, and may have any strides
   */
  public static Tensor prepare(String operator, Tensor out, DType dtype, long... shape) {
    check(operator, out, dtype, shape);
    if (!Arrays.equals(out.shape(), shape)) {
      out.resizeEmpty(shape);
    }
    return out;
  }

  /**
   * Prepares {@code out} and copies a finished result into it: the shortest out overload.
   *
   * @return {@code out}
   */
  public static Tensor write(String operator, Tensor result, Tensor out) {
    prepare(operator, out, result.dtype(), result.shape());
    boolean isShared = result.storage().array() == out.storage().array();
    copy(isShared ? copy(result, Tensor.zeros(result.dtype(), result.shape())) : result, out);
    return out;
  }

  private static Tensor copy(Tensor source, Tensor target) {
    int count = (int) source.numel();
    int run = source.isContiguous() && target.isContiguous() ? count : 1;
    Walk from = new Walk(source.shape(), source.strides(), source.storageOffset());
    Walk to = new Walk(target.shape(), target.strides(), target.storageOffset());
    for (int done = 0; done < count; done += run) {
      System.arraycopy(
          source.storage().array(), from.next(), target.storage().array(), to.next(), run);
    }
    return target;
  }
}
