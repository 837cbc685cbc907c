package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.extra.OpsmithOps;

/** The products that models call when PyTorch has quantized them. */
public final class IntegerProducts {
  private IntegerProducts() {}

  /**
   * Multiplies two int8 matrices, and accumulates the products in int32.
   *
   * @param self an int8 matrix of shape {@code [n, k]}
   * @param mat2 an int8 matrix of shape {@code [k, m]}
   * @return an int32 matrix of shape {@code [n, m]}
   */
  @Op("_int_mm")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor intMm(@Shape("int8[n k]") Tensor self, @Shape("int8[k m]") Tensor mat2) {
    return self.to(DType.INT32).mm(mat2.to(DType.INT32));
  }

  /**
   * Multiplies a floating-point matrix by the transpose of a quantized int8 weight that has a scale
   * for each row.
   *
   * @param self a floating-point matrix of shape {@code [m, k]}
   * @param mat2 the int8 weight, of shape {@code [n, k]}
   * @param scales the factor by which each row of the weight is multiplied, of shape {@code [n]}
   *     and in the dtype of {@code self}
   * @return a matrix of shape {@code [m, n]}, in the dtype of {@code self}
   */
  @Op("_weight_int8pack_mm")
  @Composite
  public static Tensor weightInt8PackMm(
      @Shape("m k") Tensor self, @Shape("int8[n k]") Tensor mat2, @Shape("self[n]") Tensor scales) {
    return OpsmithOps.int8Linear(self, mat2, scales);
  }
}
