package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Core ATen's operator for the gradients of a convolution. */
public final class ConvolutionBackward {
  private ConvolutionBackward() {}

  /** Returns the gradients of {@code convolution} that a mask asks for. */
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
    check(outputMask.length == 3, "output_mask must have three values");
    Tensor result =
        ProductShapes.convolution(
            input.detach().to(Device.META),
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
    return new LayerGradients(
        outputMask[0]
            ? ProductDerivatives.convolutionInput(
                gradOutput, input, weight, stride, padding, dilation, transposed, groups)
            : input.newEmpty(0),
        outputMask[1]
            ? ProductDerivatives.convolutionWeight(
                gradOutput, input, weight, stride, padding, dilation, transposed, groups)
            : input.newEmpty(0),
        outputMask[2] ? ProductDerivatives.convolutionBias(gradOutput) : input.newEmpty(0));
  }
}
