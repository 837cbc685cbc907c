package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/**
 * Convolutions, as products of the weights with the input's patches, which are never copied out
 * whole.
 */
public final class Convolutions {
  private Convolutions() {}

  /**
   * Applies an ordinary or a transposed convolution to a batch, over one, two or three spatial
   * dimensions. As is usual in neural networks, the kernel is not flipped, so this is a
   * cross-correlation. All tensors must have the same dtype, which must not be bool or complex.
   *
   * @param input the batch, of shape {@code [batch, channels, sizes...]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, sizes...]}, or {@code
   *     [channels, outputs / groups, sizes...]} if transposed
   * @param bias the number to add to each output channel, of shape {@code [outputs]}; null means
   *     none
   * @param padding the number of zeros that are added at both ends of the input or, if transposed,
   *     the number of positions that are removed from both ends of the result, as one number for
   *     each spatial dimension or one for all
   * @param transposed whether to apply the transposed convolution, in which each input element adds
   *     a scaled copy of the kernel to the result
   * @param outputPadding the number of positions that are added at the far end of the result, as
   *     one number for each spatial dimension or one for all; each must be less than the stride or
   *     the dilation. It is ignored unless the convolution is transposed.
   * @return a tensor of shape {@code [batch, outputs, sizes...]}. Each spatial size is {@code (size
   *     + 2 * padding - dilation * (kernel - 1) - 1) / stride + 1}, or {@code (size - 1) * stride -
   *     2 * padding + dilation * (kernel - 1) + outputPadding + 1} if transposed.
   */
  @Op("convolution")
  public static Tensor convolution(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups) {
    Tensor result =
        ProductShapes.convolution(
            input, weight, bias, stride, padding, dilation, transposed, outputPadding, groups);
    if (result.numel() > 0) {
      Patches.Axis[] axes =
          ProductShapes.axes(input, weight, stride, padding, dilation, transposed, outputPadding);
      compute(input, weight, bias, axes, transposed, groups, result);
    }
    return result;
  }

  private static void compute(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      Patches.Axis[] axes,
      boolean transposed,
      long groups,
      Tensor result) {
    long batch = result.size(0);
    long outputs = result.size(1);
    if (transposed && Precision.isHalf(input)) {
      Tensor sums = Outputs.allocate(DType.FLOAT32, result.shape());
      compute(Precision.widen(input), Precision.widen(weight), bias, axes, true, groups, sums);
      result.copy_(sums);
      return;
    } else if (transposed) {
      TransposedConvolution.run(input, weight, axes, groups, result);
    } else if (input.dtype().computeType() == DType.FLOAT32
        && weight.numel() > 0
        && weight.numel() <= Integer.MAX_VALUE) {
      if (!DepthwiseConvolution.run(input, weight, bias, axes, result)) {
        FloatConvolution.run(input, weight, bias, axes, (int) groups, result);
      }
      return;
    } else {
      TiledProduct.multiply(
          new Filters(weight, (int) groups),
          new Patches(input, axes, (int) groups),
          weight.numel() / outputs,
          result.view(batch * groups, outputs / groups, -1));
    }
    if (bias != null) {
      result.view(batch, outputs, -1).add_(bias.unsqueeze(1));
    }
  }
}
