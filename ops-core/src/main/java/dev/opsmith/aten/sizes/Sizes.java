package dev.opsmith.aten.sizes;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;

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

  /** Returns the size of a dimension, which is 1 for a tensor that has none. */
  public static long along(Tensor tensor, long dim) {
    int at = Arguments.dim(tensor, dim);
    return tensor.dim() == 0 ? 1 : tensor.size(at);
  }

  /** Views a vector so that it broadcasts along one dimension of a tensor. */
  public static Tensor alignedWith(Tensor vector, Tensor tensor, long dim) {
    int at = Arguments.dim(tensor, dim);
    return vector.reshape(
        LongStream.range(at, tensor.dim()).map(each -> each == at ? vector.numel() : 1).toArray());
  }

  public static long[] join(long[] first, long... second) {
    return LongStream.concat(LongStream.of(first), LongStream.of(second)).toArray();
  }

  /**
   * Returns a tensor with one's shape and another's dtype and device, for an operator that reads
   * only the shape. It has one element in storage.
   */
  public static Tensor standIn(Tensor shaped, Tensor like) {
    return like.newZeros().expand(shaped.shape());
  }
}
