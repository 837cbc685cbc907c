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
   * Convolves a batch over one, two or three dimensions. Each list has a number for each of those,
   * or one for all.
   *
   * @param input of shape {@code [batch, channels, sizes...]}
   * @param weight of shape {@code [outputs, channels / groups, sizes...]}; if transposed, {@code
   *     [channels, outputs / groups, sizes...]}
   * @param outputPadding if transposed, how much longer the result is at the end of each dimension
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
