package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Elements;

/** Gives a kernel that computes in float32 its operands, without allocating them. */
public final class HalfRows {
  private HalfRows() {}

  /**
   * Returns the rows of a float32 or half tensor as a row-major float32 matrix. If that takes a
   * copy, the copy is in the scratch memory.
   */
  public static FloatMatrix widened(Tensor tensor, Scratch scratch) {
    int length = (int) tensor.size(-1);
    if (tensor.dtype() == DType.FLOAT32 && tensor.isContiguous()) {
      return new FloatMatrix(tensor.storage(), (int) tensor.storageOffset(), length, 1);
    }
    int count = Math.toIntExact(tensor.numel());
    Storage floats = Storage.wrap(DType.FLOAT32, scratch.floats(count));
    Tensor dense = tensor.isContiguous() ? tensor : tensor.contiguous();
    Elements.copy(dense.storage(), (int) dense.storageOffset(), 1, floats, 0, 1, count);
    return new FloatMatrix(floats, 0, length, 1);
  }
}
