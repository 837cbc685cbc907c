package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** {@code convolution} as the layers of a network call it. The channels stand before the sizes. */
public final class ConvolutionLayers {
  private ConvolutionLayers() {}

  /** Convolves a signal, or a batch of them. */
  @Op("conv1d")
  @Composite
  @KeepsVarargs
  public static Tensor conv1d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(1) @Default("1") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return batched(
        input,
        1,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, false, new long[1], groups));
  }

  /**
   * Does the same with no padding, which is {@code "valid"}, or so that the size stays the {@code
   * "same"}.
   */
  @Op("conv1d")
  @Overload("padding")
  @Composite
  public static Tensor conv1d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(1) @Default("1") long[] stride,
      @Default("\"valid\"") String padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return Ops.conv1d(
        padded(input, weight, 1, padding, stride, dilation),
        weight,
        bias,
        stride,
        new long[1],
        dilation,
        groups);
  }

  /** Applies the transpose of {@code conv1d}. */
  @Op("conv_transpose1d")
  @Composite
  @KeepsVarargs
  public static Tensor convTranspose1d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(1) @Default("1") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("0") long[] outputPadding,
      @Default("1") long groups,
      @Length(1) @Default("1") long[] dilation) {
    return batched(
        input,
        1,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, true, outputPadding, groups));
  }

  /** Convolves an image, or a batch of them. */
  @Op("conv2d")
  @Composite
  @KeepsVarargs
  public static Tensor conv2d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(2) @Default("1") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Length(2) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return batched(
        input,
        2,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, false, new long[1], groups));
  }

  /**
   * Does the same with no padding, which is {@code "valid"}, or so that the size stays the {@code
   * "same"}.
   */
  @Op("conv2d")
  @Overload("padding")
  @Composite
  public static Tensor conv2d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(2) @Default("1") long[] stride,
      @Default("\"valid\"") String padding,
      @Length(2) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return Ops.conv2d(
        padded(input, weight, 2, padding, stride, dilation),
        weight,
        bias,
        stride,
        new long[1],
        dilation,
        groups);
  }

  /** Applies the transpose of {@code conv2d}. */
  @Op("conv_transpose2d")
  @Overload("input")
  @Composite
  @KeepsVarargs
  public static Tensor convTranspose2d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(2) @Default("1") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Length(2) @Default("0") long[] outputPadding,
      @Default("1") long groups,
      @Length(2) @Default("1") long[] dilation) {
    return batched(
        input,
        2,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, true, outputPadding, groups));
  }

  /** Convolves a volume, or a batch of them. */
  @Op("conv3d")
  @Composite
  @KeepsVarargs
  public static Tensor conv3d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(3) @Default("1") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return batched(
        input,
        3,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, false, new long[1], groups));
  }

  /**
   * Does the same with no padding, which is {@code "valid"}, or so that the size stays the {@code
   * "same"}.
   */
  @Op("conv3d")
  @Overload("padding")
  @Composite
  public static Tensor conv3d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(3) @Default("1") long[] stride,
      @Default("\"valid\"") String padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return Ops.conv3d(
        padded(input, weight, 3, padding, stride, dilation),
        weight,
        bias,
        stride,
        new long[1],
        dilation,
        groups);
  }

  /** Applies the transpose of {@code conv3d}. */
  @Op("conv_transpose3d")
  @Overload("input")
  @Composite
  @KeepsVarargs
  public static Tensor convTranspose3d(
      Tensor input,
      Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Length(3) @Default("1") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("0") long[] outputPadding,
      @Default("1") long groups,
      @Length(3) @Default("1") long[] dilation) {
    return batched(
        input,
        3,
        batch ->
            Ops.convolution(
                batch, weight, bias, stride, padding, dilation, true, outputPadding, groups));
  }

  private static Tensor batched(Tensor input, int dims, UnaryOperator<Tensor> convolve) {
    check(
        input.dim() == dims + 1 || input.dim() == dims + 2,
        "input is %s, and must have %s or %s dimensions",
        input,
        dims + 1,
        dims + 2);
    return input.dim() == dims + 2
        ? convolve.apply(input)
        : convolve.apply(input.unsqueeze(0)).squeeze(0);
  }

  /** An odd amount goes after the input, where a convolution's own padding cannot put it. */
  private static Tensor padded(
      Tensor input, Tensor weight, int dims, String padding, long[] stride, long[] dilation) {
    if (padding.equals("valid")) {
      return input;
    }
    if (!padding.equals("same") || LongStream.of(stride).anyMatch(each -> each != 1)) {
      throw Arguments.refuse(
          "padding is \"%s\", and must be \"valid\", or \"same\" with a stride of 1", padding);
    }
    long[] amounts = new long[2 * dims];
    for (int back = 0; back < dims; back++) {
      long total =
          Sizes.multiply(
              weight.size(-1 - back) - 1,
              Arguments.perDimension("dilation", dilation, dims, 1)[dims - 1 - back]);
      amounts[2 * back] = total / 2;
      amounts[2 * back + 1] = total - total / 2;
    }
    return input.constantPadNd(amounts);
  }
}
