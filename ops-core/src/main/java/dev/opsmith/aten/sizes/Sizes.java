package dev.opsmith.aten.sizes;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;

/** Arithmetic on sizes that refuses the call if the result overflows. */
public final class Sizes {
  private Sizes() {}

  public static long add(long a, long b) {
    return Arguments.within(() -> Math.addExact(a, b));
  }

  public static long multiply(long a, long b) {
    return Arguments.within(() -> Math.multiplyExact(a, b));
  }

  /** Returns a tensor's shape with another size in one dimension. */
  public static long[] with(Tensor tensor, long dim, long size) {
    long[] shape = tensor.shape();
    if (shape.length > 0) {
      shape[Arguments.dim(tensor, dim)] = size;
    }
    return shape;
  }
}
