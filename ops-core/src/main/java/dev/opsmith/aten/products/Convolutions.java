package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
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
    long outputs = checkTensors(input, weight, bias, transposed, groups);
    Patches.Axis[] axes = axes(input, weight, stride, padding, dilation, transposed, outputPadding);
    long[] shape = input.shape();
    shape[1] = outputs;
    for (int dim = 0; dim < axes.length; dim++) {
      shape[dim + 2] = axes[dim].outputSize();
    }
    Tensor result = Outputs.allocate(input.dtype(), shape);
    if (result.numel() > 0) {
      compute(input, weight, bias, axes, transposed, groups, result);
    }
    return result;
  }

  /** Returns the number of the result's channels. */
  private static long checkTensors(
      Tensor input, Tensor weight, @Nullable Tensor bias, boolean transposed, long groups) {
    int dims = weight.dim() - 2;
    check(
        dims >= 1 && dims <= 3 && input.dim() == weight.dim(),
        "input %s and weight %s must both have 3, 4 or 5 dimensions",
        input,
        weight);
    Arguments.sameDtype(input, weight);
    Arguments.sameDtype(input, bias);
    check(
        input.dtype() != DType.BOOL && !input.dtype().isComplex(),
        "there is no such operation on %s",
        input.dtype());
    check(
        groups > 0
            && weight.size(0) >= groups
            && weight.size(0) % groups == 0
            && input.size(1) == (transposed ? weight.size(0) : weight.size(1) * groups),
        "weight %s does not fit input %s in %s groups",
        weight,
        input,
        groups);
    long outputs = transposed ? weight.size(1) * groups : weight.size(0);
    check(
        bias == null || Arrays.equals(bias.shape(), new long[] {outputs}),
        "bias is %s, but there are %s outputs",
        bias,
        outputs);
    return outputs;
  }

  private static Patches.Axis[] axes(
      Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding) {
    int dims = weight.dim() - 2;
    long[] strides = Arguments.perDimension("stride", stride, dims, 1);
    long[] paddings = Arguments.perDimension("padding", padding, dims, 0);
    long[] dilations = Arguments.perDimension("dilation", dilation, dims, 1);
    long[] extras =
        transposed
            ? Arguments.perDimension("output_padding", outputPadding, dims, 0)
            : new long[dims];
    Patches.Axis[] axes = new Patches.Axis[dims];
    for (int dim = 0; dim < dims; dim++) {
      Patches.Axis axis =
          new Patches.Axis(
              input.size(dim + 2),
              weight.size(dim + 2),
              strides[dim],
              paddings[dim],
              dilations[dim],
              extras[dim],
              transposed);
      check(
          axis.extra() < Math.max(axis.stride(), axis.dilation()),
          "output_padding %s must be below the stride or the dilation",
          outputPadding);
      check(
          axis.outputSize() > 0 && axis.kernel() > 0 && (axis.size() > 0 || input.size(0) == 0),
          "weight %s does not fit in input %s with padding %s and dilation %s",
          weight,
          input,
          padding,
          dilation);
      axes[dim] = axis;
    }
    return axes;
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
      TransposedConvolution.add(input, weight, axes, groups, result);
    } else if (input.dtype().computeType() == DType.FLOAT32
        && weight.numel() > 0
        && weight.numel() <= Integer.MAX_VALUE) {
      FloatConvolution.run(input, weight, bias, axes, (int) groups, result);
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
