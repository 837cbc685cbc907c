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

  /** Multiplies two int8 matrices, and sums in int32. */
  @Op("_int_mm")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor intMm(@Shape("int8[n k]") Tensor self, @Shape("int8[k m]") Tensor mat2) {
    return self.to(DType.INT32).mm(mat2.to(DType.INT32));
  }

  /** Multiplies by the transpose of an int8 matrix, each of whose rows has a scale. */
  @Op("_weight_int8pack_mm")
  @Composite
  public static Tensor weightInt8PackMm(
      @Shape("m k") Tensor self, @Shape("int8[n k]") Tensor mat2, @Shape("self[n]") Tensor scales) {
    return OpsmithOps.int8Linear(self, mat2, scales);
  }
}
