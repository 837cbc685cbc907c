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
   * Applies a linear layer whose weight is quantized to int8, with a scale for each output. It
   * computes what {@code linear} does with the weight {@code (weight - zeroPoints) * scales}, but
   * the CPU never holds that whole weight in floating point.
   *
   * @param input a floating-point tensor of shape {@code [..., features]}
   * @param weight the int8 weight, of shape {@code [outputs, features]}
   * @param scales the factor for each row of the weight, of shape {@code [outputs]}
   * @param zeroPoints the integer that stands for zero in each row, of shape {@code [outputs]};
   *     null means 0
   * @param bias the number that is added to each output, of shape {@code [outputs]} and with the
   *     dtype of {@code input}; null means 0
   * @return a tensor of shape {@code [..., outputs]}, with the dtype of {@code input}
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
   * Looks up rows of an int8 embedding table, and multiplies each by its scale.
   *
   * @param weight the int8 table, of shape {@code [rows, features]}
   * @param scales the float32 factor for each row of the table, of shape {@code [rows]}
   * @param indices the int64 or int32 rows to look up, in any shape; none may be negative
   * @param dtype the dtype of the result
   * @return a tensor with the shape of {@code indices} followed by {@code features}, in the given
   *     dtype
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
