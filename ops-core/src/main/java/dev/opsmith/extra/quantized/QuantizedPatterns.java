package dev.opsmith.extra.quantized;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.extra.OpsmithOps;
import org.jspecify.annotations.Nullable;

/**
 * Finds the products in which a model widens an int8 weight, and multiplies straight from the
 * integers instead.
 */
public final class QuantizedPatterns {
  private QuantizedPatterns() {}

  @ReplacedBy("opsmith::int8_linear")
  static Tensor scaledAfterwards(Tensor input, Tensor weight, Tensor scales) {
    return Ops.linear(input, weight.to(input.dtype())).mul(scales);
  }

  @ReplacedBy("opsmith::int8_linear")
  static Tensor scaledFirst(
      Tensor input,
      Tensor weight,
      Tensor scales,
      @Nullable Tensor zeroPoints,
      @Nullable Tensor bias) {
    Tensor widened = weight.to(input.dtype());
    return Ops.linear(
        input,
        (zeroPoints == null ? widened : widened.sub(zeroPoints.unsqueeze(1)))
            .mul(scales.unsqueeze(1)),
        bias);
  }

  /**
   * Applies a linear layer whose weight is quantized to int8, with one scale for the whole weight.
   * It calls {@code int8_linear}.
   *
   * @param input a float32 tensor of shape {@code [..., features]}
   * @param weight the int8 weight, of shape {@code [outputs, features]}
   * @param scale the factor by which every element of the weight is multiplied
   * @param bias the float32 number that is added to each output, of shape {@code [outputs]}; null
   *     means 0
   * @return a float32 tensor of shape {@code [..., outputs]}
   */
  @Op("_int8_linear_with_one_scale")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor withOneScale(
      @Shape("float32[... k]") Tensor input,
      @Shape("int8[n k]") Tensor weight,
      double scale,
      @Shape("float32[n]") @Nullable Tensor bias) {
    return OpsmithOps.int8Linear(
        input,
        weight,
        weight.newFull(new long[] {weight.size(0)}, Scalar.of(scale), DType.FLOAT32),
        null,
        bias);
  }

  @ReplacedBy("opsmith::_int8_linear_with_one_scale")
  static Tensor scaledAsAWhole(Tensor input, Tensor weight, double scale, @Nullable Tensor bias) {
    return Ops.linear(input, weight.to(DType.FLOAT32).mul(scale), bias);
  }
}
