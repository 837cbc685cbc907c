package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Op;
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
    String op = "aten::convolution";
    int dims = weight.dim() - 2;
    require(
        dims >= 1 && dims <= 3 && input.dim() == weight.dim(),
        op,
        "input %s and weight %s must both have 3, 4 or 5 dimensions",
        input,
        weight);
    Arguments.sameDtype(op, input, weight);
    Arguments.sameDtype(op, input, bias);
    require(input.dtype() != DType.BOOL, op, "there is no such operation on bool");
    require(
        groups > 0
            && weight.size(0) >= groups
            && weight.size(0) % groups == 0
            && input.size(1) == (transposed ? weight.size(0) : weight.size(1) * groups),
        op,
        "weight %s does not fit input %s in %s groups",
        weight,
        input,
        groups);
    long outputs = transposed ? weight.size(1) * groups : weight.size(0);
    require(
        bias == null || Arrays.equals(bias.shape(), new long[] {outputs}),
        op,
        "bias is %s, but there are %s outputs",
        bias,
        outputs);

    long[] strides = Arguments.perDimension(op, "stride", stride, dims, 1);
    long[] paddings = Arguments.perDimension(op, "padding", padding, dims, 0);
    long[] dilations = Arguments.perDimension(op, "dilation", dilation, dims, 1);
    long[] extras =
        transposed
            ? Arguments.perDimension(op, "output_padding", outputPadding, dims, 0)
            : new long[dims];
    Patches.Axis[] axes = new Patches.Axis[dims];
    long[] shape = input.shape();
    shape[1] = outputs;
    for (int dim = 0; dim < dims; dim++) {
      axes[dim] =
          new Patches.Axis(
              input.size(dim + 2),
              weight.size(dim + 2),
              strides[dim],
              paddings[dim],
              dilations[dim],
              extras[dim],
              transposed);
      Patches.Axis axis = axes[dim];
      require(
          axis.extra() < Math.max(axis.stride(), axis.dilation()),
          op,
          "output_padding %s must be below the stride or the dilation",
          outputPadding);
      shape[dim + 2] = within(op, axis::outputSize);
      require(
          axis.kernel() > 0 && shape[dim + 2] > 0 && (axis.size() > 0 || input.size(0) == 0),
          op,
          "weight %s does not fit in input %s with padding %s and dilation %s",
          weight,
          input,
          padding,
          dilation);
    }

    Tensor result = Outputs.allocate(op, input.dtype(), shape);
    if (result.numel() == 0) {
      return result;
    }
    if (transposed) {
      TransposedConvolution.add(input, weight, axes, groups, result);
    } else if (input.dtype() == DType.FLOAT32
        && weight.numel() > 0
        && weight.numel() <= Integer.MAX_VALUE) {
      FloatConvolution.run(input, weight, bias, axes, (int) groups, result);
      return result;
    } else {
      TiledProduct.multiply(
          op,
          new Filters(weight, (int) groups),
          new Patches(input, axes, (int) groups),
          weight.numel() / outputs,
          result.view(shape[0] * groups, outputs / groups, -1));
    }
    if (bias != null) {
      result.view(shape[0], outputs, -1).add_(bias.unsqueeze(1));
    }
    return result;
  }
}
