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
public final class AffineQuantization {
  private AffineQuantization() {}

  /**
   * Returns the nearest integers from {@code quantMin} to {@code quantMax}, in a dtype that holds
   * those.
   */
  @Op("quantize_per_tensor")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor quantize(
      Tensor input, double scale, long zeroPoint, long quantMin, long quantMax, DType dtype) {
    return clamped(widened(input).mul(1 / scale).round().add(zeroPoint), quantMin, quantMax, dtype);
  }

  /** Does the same with a scale and a zero point that are tensors of one element. */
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

  /** Does the same with a scale and a zero point for each position along an axis. */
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

  /** Returns the numbers that some integers of this dtype stand for, by default as float32. */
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

  /** Does the same with a scale and a zero point that are tensors of one element. */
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

  /** Does the same with a scale and a zero point for each position along an axis. */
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
   * Returns the parameters with which the integers from {@code quantMin} to {@code quantMax} cover
   * the elements, and zero.
   *
   * @param eps the least scale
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
