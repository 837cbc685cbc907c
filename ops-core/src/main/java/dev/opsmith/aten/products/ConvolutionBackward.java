package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Core ATen's operator for the gradients of a convolution. */
public final class ConvolutionBackward {
  private ConvolutionBackward() {}

  /**
   * Computes the gradients of the input, the weight and the bias of a {@code convolution}. The
   * arguments that describe the convolution must be those of the forward call.
   *
   * @param gradOutput the gradient of the result of the convolution, with the shape of that result,
   *     {@code [batch, outputs, sizes...]}
   * @param input the input of the convolution, of shape {@code [batch, channels, sizes...]}
   * @param weight the kernels, of shape {@code [outputs, channels / groups, sizes...]}, or {@code
   *     [channels, outputs / groups, sizes...]} if transposed
   * @param biasSizes has no effect, because the size of the bias follows from {@code gradOutput};
   *     it may be null
   * @param padding the padding of the convolution, as one number for each spatial dimension or one
   *     for all
   * @param transposed whether the convolution was transposed
   * @param outputPadding the output padding of a transposed convolution, as one number for each
   *     spatial dimension or one for all; it is ignored otherwise
   * @param outputMask three flags that say whether to compute the gradient of the input, of the
   *     weight and of the bias
   * @return the gradients {@code input} and {@code weight}, with the shapes of those arguments, and
   *     the gradient {@code bias}, of shape {@code [outputs]}. A gradient that was not asked for is
   *     empty.
   */
  @Op("convolution_backward")
  @Composite
  public static LayerGradients convolutionBackward(
      Tensor gradOutput,
      Tensor input,
      Tensor weight,
      long @Nullable [] biasSizes,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups,
      @Length(3) boolean[] outputMask) {
    checkArguments(
        gradOutput,
        input,
        weight,
        stride,
        padding,
        dilation,
        transposed,
        outputPadding,
        groups,
        outputMask);
    return new LayerGradients(
        outputMask[0]
            ? convolutionInput(
                gradOutput, input, weight, stride, padding, dilation, transposed, groups)
            : input.newEmpty(0),
        outputMask[1]
            ? convolutionWeight(
                gradOutput, input, weight, stride, padding, dilation, transposed, groups)
            : input.newEmpty(0),
        outputMask[2] ? convolutionBias(gradOutput) : input.newEmpty(0));
  }

  @Kernel(value = "aten::convolution_backward", backend = Cpu.class)
  static LayerGradients fused(
      Tensor gradOutput,
      Tensor input,
      Tensor weight,
      long @Nullable [] biasSizes,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups,
      boolean[] outputMask) {
    checkArguments(
        gradOutput,
        input,
        weight,
        stride,
        padding,
        dilation,
        transposed,
        outputPadding,
        groups,
        outputMask);
    Tensor ofWeight =
        outputMask[1]
            ? FilterGradients.of(
                transposed ? gradOutput : input,
                transposed ? input : gradOutput,
                weight.shape(),
                stride,
                padding,
                dilation,
                (int) groups)
            : null;
    LayerGradients rest =
        convolutionBackward(
            gradOutput,
            input,
            weight,
            biasSizes,
            stride,
            padding,
            dilation,
            transposed,
            outputPadding,
            groups,
            new boolean[] {outputMask[0], outputMask[1] && ofWeight == null, outputMask[2]});
    return ofWeight == null ? rest : new LayerGradients(rest.input(), ofWeight, rest.bias());
  }

  private static void checkArguments(
      Tensor gradOutput,
      Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups,
      boolean[] outputMask) {
    check(outputMask.length == 3, "output_mask must have three values");
    Tensor result =
        ProductShapes.convolution(
            Outputs.allocateOn(Device.META, input.dtype(), input.shape()),
            weight,
            null,
            stride,
            padding,
            dilation,
            transposed,
            outputPadding,
            groups);
    Arguments.sameDtype(input, gradOutput);
    check(
        Arrays.equals(gradOutput.shape(), result.shape()),
        "grad_output is %s, but the result is %s",
        gradOutput,
        result);
  }

  /** A convolution and its transpose are each other's gradients. */
  private static Tensor convolutionInput(
      Tensor grad,
      Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long groups) {
    if (grad.numel() == 0 || input.numel() == 0) {
      return grad.newZeros(input.shape());
    }
    long[] extra = new long[input.dim() - 2];
    for (int i = 0; i < extra.length && !transposed; i++) {
      long reach = at(dilation, i) * (weight.size(i + 2) - 1) + 1;
      extra[i] = (input.size(i + 2) + 2 * at(padding, i) - reach) % at(stride, i);
    }
    return cropped(
        Ops.convolution(grad, weight, null, stride, padding, dilation, !transposed, extra, groups),
        input.shape());
  }

  /** With the batch as channels, the one side is convolved by the other. */
  private static Tensor convolutionWeight(
      Tensor grad,
      Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long groups) {
    if (grad.numel() == 0 || input.numel() == 0) {
      return grad.newZeros(weight.shape());
    }
    Tensor large = transposed ? grad : input;
    Tensor small = transposed ? input : grad;
    long[] byGroup =
        LongStream.concat(
                LongStream.of(large.size(0), groups, -1), LongStream.of(large.shape()).skip(2))
            .toArray();
    Tensor images = large.reshape(byGroup).transpose(0, 2).flatten(1, 2);
    Tensor sums =
        Ops.convolution(
            images,
            small.transpose(0, 1),
            null,
            /* stride= */ dilation,
            padding,
            /* dilation= */ stride,
            false,
            new long[1],
            groups);
    return cropped(sums.transpose(0, 1), weight.shape()).contiguous();
  }

  static Tensor convolutionBias(Tensor grad) {
    return grad.sum(LongStream.range(0, grad.dim()).filter(dim -> dim != 1).toArray());
  }

  private static Tensor cropped(Tensor tensor, long[] shape) {
    return tensor.asStrided(shape, tensor.strides());
  }

  private static long at(long[] values, int dim) {
    return values[values.length == 1 ? 0 : dim];
  }
}
