package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** {@code convolution} as the layers of a network call it. The channels stand before the sizes. */
@ParamDoc(
    name = "bias",
    text =
        "the number to add to each output channel, of shape {@code [outputs]}; null means"
            + " none")
@ParamDoc(
    name = "outputPadding",
    text =
        "the number of positions that are added at the far end of the result, as one"
            + " number for each spatial dimension or one for all; each must be less than the"
            + " stride or the dilation")
public final class ConvolutionLayers {
  private ConvolutionLayers() {}

  /**
   * Applies a 1D convolution to a signal, or to a batch of them. As is usual in neural networks,
   * the kernel is not flipped, so this is a cross-correlation. All tensors must have the same
   * dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, length]}, or a signal of shape {@code
   *     [channels, length]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelLength]}
   * @return a tensor of shape {@code [batch, outputs, outLength]}, without the batch dimension if
   *     the input has none. The output length is {@code (size + 2 * padding - dilation * (kernel -
   *     1) - 1) / stride + 1}.
   */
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
   * Applies a 1D convolution to a signal, or to a batch of them, with the padding given by name. As
   * is usual in neural networks, the kernel is not flipped, so this is a cross-correlation. All
   * tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, length]}, or a signal of shape {@code
   *     [channels, length]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelLength]}
   * @param padding {@code "valid"} for no padding, or {@code "same"} to pad with zeros so that the
   *     result has the spatial size of the input. The latter needs a stride of 1, and puts the
   *     extra zero of an odd amount at the end.
   * @return a tensor of shape {@code [batch, outputs, outLength]}, without the batch dimension if
   *     the input has none. The output length is that of the input for {@code "same"}, and {@code
   *     (size - dilation * (kernel - 1) - 1) / stride + 1} for {@code "valid"}.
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

  /**
   * Applies a transposed 1D convolution to a signal, or to a batch of them. Each input element adds
   * a scaled copy of the kernel to the result, which is how {@code conv1d} computes the gradient of
   * its input. All tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, length]}, or a signal of shape {@code
   *     [channels, length]}
   * @param weight the kernels, of shape {@code [channels, outputs / groups, kernelLength]}
   * @param padding the number of positions that are removed from both ends of the result, as one
   *     number for each spatial dimension or one for all
   * @return a tensor of shape {@code [batch, outputs, outLength]}, without the batch dimension if
   *     the input has none. The output length is {@code (size - 1) * stride - 2 * padding +
   *     dilation * (kernel - 1) + outputPadding + 1}.
   */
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

  /**
   * Applies a 2D convolution to an image, or to a batch of them. As is usual in neural networks,
   * the kernel is not flipped, so this is a cross-correlation. All tensors must have the same
   * dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, height, width]}, or an image of shape
   *     {@code [channels, height, width]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelHeight,
   *     kernelWidth]}
   * @return a tensor of shape {@code [batch, outputs, outHeight, outWidth]}, without the batch
   *     dimension if the input has none. Each spatial size is {@code (size + 2 * padding - dilation
   *     * (kernel - 1) - 1) / stride + 1}.
   */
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
   * Applies a 2D convolution to an image, or to a batch of them, with the padding given by name. As
   * is usual in neural networks, the kernel is not flipped, so this is a cross-correlation. All
   * tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, height, width]}, or an image of shape
   *     {@code [channels, height, width]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelHeight,
   *     kernelWidth]}
   * @param padding {@code "valid"} for no padding, or {@code "same"} to pad with zeros so that the
   *     result has the spatial size of the input. The latter needs a stride of 1, and puts the
   *     extra zero of an odd amount at the end.
   * @return a tensor of shape {@code [batch, outputs, outHeight, outWidth]}, without the batch
   *     dimension if the input has none. Each spatial size is that of the input for {@code "same"},
   *     and {@code (size - dilation * (kernel - 1) - 1) / stride + 1} for {@code "valid"}.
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

  /**
   * Applies a transposed 2D convolution to an image, or to a batch of them. Each input element adds
   * a scaled copy of the kernel to the result, which is how {@code conv2d} computes the gradient of
   * its input. All tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, height, width]}, or an image of shape
   *     {@code [channels, height, width]}
   * @param weight the kernels, of shape {@code [channels, outputs / groups, kernelHeight,
   *     kernelWidth]}
   * @param padding the number of positions that are removed from both ends of the result, as one
   *     number for each spatial dimension or one for all
   * @return a tensor of shape {@code [batch, outputs, outHeight, outWidth]}, without the batch
   *     dimension if the input has none. Each spatial size is {@code (size - 1) * stride - 2 *
   *     padding + dilation * (kernel - 1) + outputPadding + 1}.
   */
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

  /**
   * Applies a 3D convolution to a volume, or to a batch of them. As is usual in neural networks,
   * the kernel is not flipped, so this is a cross-correlation. All tensors must have the same
   * dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, depth, height, width]}, or a volume of
   *     shape {@code [channels, depth, height, width]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelDepth,
   *     kernelHeight, kernelWidth]}
   * @return a tensor of shape {@code [batch, outputs, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if the input has none. Each spatial size is {@code (size + 2 * padding -
   *     dilation * (kernel - 1) - 1) / stride + 1}.
   */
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
   * Applies a 3D convolution to a volume, or to a batch of them, with the padding given by name. As
   * is usual in neural networks, the kernel is not flipped, so this is a cross-correlation. All
   * tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, depth, height, width]}, or a volume of
   *     shape {@code [channels, depth, height, width]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, kernelDepth,
   *     kernelHeight, kernelWidth]}
   * @param padding {@code "valid"} for no padding, or {@code "same"} to pad with zeros so that the
   *     result has the spatial size of the input. The latter needs a stride of 1, and puts the
   *     extra zero of an odd amount at the end.
   * @return a tensor of shape {@code [batch, outputs, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if the input has none. Each spatial size is that of the input for {@code
   *     "same"}, and {@code (size - dilation * (kernel - 1) - 1) / stride + 1} for {@code "valid"}.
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

  /**
   * Applies a transposed 3D convolution to a volume, or to a batch of them. Each input element adds
   * a scaled copy of the kernel to the result, which is how {@code conv3d} computes the gradient of
   * its input. All tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input a batch of shape {@code [batch, channels, depth, height, width]}, or a volume of
   *     shape {@code [channels, depth, height, width]}
   * @param weight the kernels, of shape {@code [channels, outputs / groups, kernelDepth,
   *     kernelHeight, kernelWidth]}
   * @param padding the number of positions that are removed from both ends of the result, as one
   *     number for each spatial dimension or one for all
   * @return a tensor of shape {@code [batch, outputs, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if the input has none. Each spatial size is {@code (size - 1) * stride - 2
   *     * padding + dilation * (kernel - 1) + outputPadding + 1}.
   */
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
