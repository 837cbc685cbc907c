package dev.opsmith.extra.quantized;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Shape;
import dev.opsmith.aten.floats.Precision;
import org.jspecify.annotations.Nullable;

/** Layers whose weight is int8, with a scale for each row. */
public final class Int8Layers {
  private Int8Layers() {}

  /**
   * Does {@code linear} with the weight {@code (weight - zeroPoints) * scales}, which the CPU never
   * holds in floating point.
   *
   * @param input the rows to multiply, in floating point
   * @param weight a row of integers for each output
   * @param scales what each row of the weight is multiplied by
   * @param zeroPoints the integer that stands for zero in each row; by default 0
   * @param bias what is added to each output, in the input's dtype
   */
  @Op("int8_linear")
  @Composite
  public static Tensor linear(
      @Shape("... k") Tensor input,
      @Shape("int8[n k]") Tensor weight,
      @Shape("n") Tensor scales,
      @Shape("n") @Default("None") @Nullable Tensor zeroPoints,
      @Shape("n") @Default("None") @Nullable Tensor bias) {
    QuantizedProduct.check(input, bias);
    DType computed = input.dtype().computeType();
    Tensor widened = weight.to(computed);
    Tensor centred =
        zeroPoints == null ? widened : widened.sub(zeroPoints.to(computed).unsqueeze(1));
    return Precision.round(
        Ops.linear(
            Precision.widen(input),
            centred.mul(scales.to(computed).unsqueeze(1)),
            Precision.widenIfGiven(bias)),
        input.dtype());
  }

  @Kernel(value = "opsmith::int8_linear", backend = Cpu.class)
  static Tensor fusedLinear(
      Tensor input,
      Tensor weight,
      Tensor scales,
      @Nullable Tensor zeroPoints,
      @Nullable Tensor bias) {
    return QuantizedProduct.suits(input)
        ? QuantizedProduct.run(
            input,
            new Int8Matrix(weight, scales, zeroPoints),
            bias,
            result(input, weight, scales, zeroPoints, bias))
        : linear(input, weight, scales, zeroPoints, bias);
  }

  @Kernel(value = "opsmith::int8_linear", backend = Meta.class)
  static Tensor result(
      Tensor input,
      Tensor weight,
      Tensor scales,
      @Nullable Tensor zeroPoints,
      @Nullable Tensor bias) {
    return QuantizedProduct.resultFor(input, weight.size(0), bias);
  }

  /**
   * Does {@code embedding} with the weight {@code weight * scales}.
   *
   * @param weight a row of integers for each index
   * @param scales what each row of the weight is multiplied by
   * @param indices the rows to look up
   * @param dtype the result's dtype
   */
  @Op("int8_embedding")
  @Composite
  public static Tensor embedding(
      @Shape("int8[n k]") Tensor weight,
      @Shape("float32[n]") Tensor scales,
      @Shape("...") Tensor indices,
      DType dtype) {
    return Ops.embedding(weight, indices)
        .to(DType.FLOAT32)
        .mul(Ops.embedding(scales.unsqueeze(1), indices))
        .to(dtype);
  }
}
