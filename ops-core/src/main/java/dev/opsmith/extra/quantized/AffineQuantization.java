package dev.opsmith.extra.quantized;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.extra.QuantizationParameters;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The operators that stand in for PyTorch's {@code quantized_decomposed} ones. An integer {@code q}
 * stands for {@code (q - zeroPoint) * scale}.
 */
@ParamDoc(name = "input", text = "the floating-point tensor to quantize")
@ParamDoc(
    name = "scale",
    text = "the difference between the real numbers that two neighbouring integers stand for")
@ParamDoc(name = "zeroPoint", text = "the integer that stands for zero")
@ParamDoc(
    name = "scales",
    text = "the scale of each channel, with one element for each position along {@code axis}")
@ParamDoc(name = "axis", text = "the dimension that numbers the channels; -1 is the last")
@ParamDoc(name = "quantMin", text = "the least integer to use")
@ParamDoc(name = "quantMax", text = "the greatest integer to use, which must be above the least")
@ParamDoc(
    name = "dtype",
    text = "the integer dtype of the quantized values, which must hold the whole range")
@ParamDoc(name = "outDtype", text = "the dtype of the result; null means float32")
public final class AffineQuantization {
  private AffineQuantization() {}

  /**
   * Quantizes real numbers to integers, with one scale and zero point for the whole tensor. Each
   * element becomes {@code round(input / scale) + zeroPoint}, limited to the range from {@code
   * quantMin} to {@code quantMax}. Ties are rounded to even.
   *
   * @return a tensor with the shape of {@code input} and the given integer dtype
   */
  @Op("quantize_per_tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor quantize(
      Tensor input, double scale, long zeroPoint, long quantMin, long quantMax, DType dtype) {
    return clamped(widened(input).mul(1 / scale).round().add(zeroPoint), quantMin, quantMax, dtype);
  }

  /**
   * Quantizes real numbers to integers, with one scale and zero point that are given as tensors.
   * Each element becomes {@code round(input / scale) + zeroPoint}, limited to the range from {@code
   * quantMin} to {@code quantMax}. Ties are rounded to even.
   *
   * @param scale the difference between the real numbers that two neighbouring integers stand for,
   *     as a tensor with one element
   * @param zeroPoint the integer that stands for zero, as a tensor with one element
   * @return a tensor with the shape of {@code input} and the given integer dtype
   */
  @Op("quantize_per_tensor")
  @Overload("tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor quantize(
      Tensor input, Tensor scale, Tensor zeroPoint, long quantMin, long quantMax, DType dtype) {
    return clamped(
        widened(input).mul(scale.reshape().reciprocal()).round().add(zeroPoint.reshape()),
        quantMin,
        quantMax,
        dtype);
  }

  /**
   * Quantizes real numbers to integers, with a scale and a zero point for each channel. Each
   * element becomes {@code round(input / scale) + zeroPoint}, limited to the range from {@code
   * quantMin} to {@code quantMax}. Ties are rounded to even.
   *
   * @param zeroPoints the integer that stands for zero in each channel, with one element for each
   *     position along {@code axis}
   * @return a tensor with the shape of {@code input} and the given integer dtype
   */
  @Op("quantize_per_channel")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor quantizeChannels(
      Tensor input,
      Tensor scales,
      Tensor zeroPoints,
      long axis,
      long quantMin,
      long quantMax,
      DType dtype) {
    return clamped(
        widened(input)
            .mul(along(axis, input, scales.reciprocal()))
            .round()
            .add(along(axis, input, zeroPoints)),
        quantMin,
        quantMax,
        dtype);
  }

  /**
   * Converts quantized integers back to real numbers, with one scale and zero point for the whole
   * tensor. Each element becomes {@code (input - zeroPoint) * scale}.
   *
   * @param input the quantized integers
   * @param quantMin the least integer that the quantization used; it has no effect here
   * @param quantMax the greatest integer that the quantization used; it has no effect here
   * @param dtype the dtype that {@code input} must have
   * @return a tensor with the shape of {@code input}, in float32 unless {@code outDtype} gives
   *     another dtype
   */
  @Op("dequantize_per_tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor dequantize(
      Tensor input,
      double scale,
      long zeroPoint,
      long quantMin,
      long quantMax,
      DType dtype,
      @KeywordOnly @Default("None") @Nullable DType outDtype) {
    Tensor numbers = asNumbers(input, dtype, outDtype);
    return (zeroPoint == 0 ? numbers : numbers.sub(zeroPoint)).mul(scale);
  }

  /**
   * Converts quantized integers back to real numbers, with one scale and zero point that are given
   * as tensors. Each element becomes {@code (input - zeroPoint) * scale}.
   *
   * @param input the quantized integers
   * @param scale the difference between the real numbers that two neighbouring integers stand for,
   *     as a tensor with one element
   * @param zeroPoint the integer that stands for zero, as a tensor with one element
   * @param quantMin the least integer that the quantization used; it has no effect here
   * @param quantMax the greatest integer that the quantization used; it has no effect here
   * @param dtype the dtype that {@code input} must have
   * @return a tensor with the shape of {@code input}, in float32 unless {@code outDtype} gives
   *     another dtype
   */
  @Op("dequantize_per_tensor")
  @Overload("tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor dequantize(
      Tensor input,
      Tensor scale,
      Tensor zeroPoint,
      long quantMin,
      long quantMax,
      DType dtype,
      @KeywordOnly @Default("None") @Nullable DType outDtype) {
    Tensor numbers = asNumbers(input, dtype, outDtype);
    return numbers
        .sub(zeroPoint.reshape().to(numbers.dtype()))
        .mul(scale.reshape().to(numbers.dtype()));
  }

  /**
   * Converts quantized integers back to real numbers, with a scale and a zero point for each
   * channel. Each element becomes {@code (input - zeroPoint) * scale}.
   *
   * @param input the quantized integers
   * @param zeroPoints the integer that stands for zero in each channel, with one element for each
   *     position along {@code axis}; null means 0
   * @param quantMin the least integer that the quantization used; it has no effect here
   * @param quantMax the greatest integer that the quantization used; it has no effect here
   * @param dtype the dtype that {@code input} must have
   * @return a tensor with the shape of {@code input}, in float32 unless {@code outDtype} gives
   *     another dtype
   */
  @Op("dequantize_per_channel")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor dequantizeChannels(
      Tensor input,
      Tensor scales,
      @Nullable Tensor zeroPoints,
      long axis,
      long quantMin,
      long quantMax,
      DType dtype,
      @KeywordOnly @Default("None") @Nullable DType outDtype) {
    Tensor numbers = asNumbers(input, dtype, outDtype);
    return (zeroPoints == null
            ? numbers
            : numbers.sub(along(axis, input, zeroPoints.to(numbers.dtype()))))
        .mul(along(axis, input, scales.to(numbers.dtype())));
  }

  /**
   * Chooses the scale and the zero point with which a range of integers covers all the elements of
   * a tensor. The range of real numbers that is covered always includes zero.
   *
   * @param input the floating-point tensor that is to be quantized, which must not be empty
   * @param eps the smallest scale to return
   * @return the float64 {@code scale} and the int64 {@code zeroPoint}, each of shape {@code [1]}
   */
  @Op("choose_qparams")
  @Overload("tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static QuantizationParameters choose(
      Tensor input, long quantMin, long quantMax, double eps, DType dtype) {
    checkRange(quantMin, quantMax, dtype);
    Tensor least = widened(input).min().clampMax(0);
    Tensor scale =
        widened(input).max().clampMin(0).sub(least).div(quantMax - quantMin).clampMin(eps);
    return new QuantizationParameters(
        scale.to(DType.FLOAT64).reshape(1),
        clamped(least.div(scale).round().neg().add(quantMin), quantMin, quantMax, DType.INT64)
            .reshape(1));
  }

  private static Tensor widened(Tensor input) {
    Arguments.anyFloating(input);
    return Precision.widen(input);
  }

  private static Tensor clamped(Tensor rounded, long quantMin, long quantMax, DType dtype) {
    checkRange(quantMin, quantMax, dtype);
    return rounded.clampMin(quantMin).clampMax(quantMax).to(dtype);
  }

  private static void checkRange(long quantMin, long quantMax, DType dtype) {
    check(
        dtype.isInteger() && quantMin < quantMax,
        "cannot quantize to %s from %s to %s",
        dtype,
        quantMin,
        quantMax);
    Arguments.fits(Scalar.of(quantMin), dtype);
    Arguments.fits(Scalar.of(quantMax), dtype);
  }

  private static Tensor asNumbers(Tensor input, DType dtype, @Nullable DType outDtype) {
    check(input.dtype() == dtype, "input is %s, but dtype is %s", input, dtype);
    return input.to(outDtype == null ? DType.FLOAT32 : outDtype);
  }

  private static Tensor along(long axis, Tensor input, Tensor vector) {
    int dim = Arguments.dim(input, axis);
    check(
        input.dim() > 0 && vector.numel() == input.size(dim),
        "%s must have an element for each position along axis %s of %s",
        vector,
        axis,
        input);
    return vector.reshape(
        LongStream.range(dim, input.dim())
            .map(each -> each == dim ? input.size(dim) : 1)
            .toArray());
  }
}
