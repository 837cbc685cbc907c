package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Core ATen's operators for the gradients of layers. */
@ParamDoc(
    name = "self",
    text =
        "the input of the forward operator, of shape {@code [batch, channels, height,"
            + " width]}; the batch dimension may be left out")
@ParamDoc(
    name = "gradOutput",
    text =
        "the gradient of the pooled result, of shape {@code [batch, channels, outHeight,"
            + " outWidth]}, or without the batch dimension if {@code self} has none")
@ParamDoc(
    name = "kernelSize",
    text =
        "the size of a window, as one number for the height and one for the width, or one"
            + " for both")
@ParamDoc(
    name = "stride",
    text =
        "the distance between windows, as one number for the height and one for the width,"
            + " or one for both; an empty list means the size of a window")
@ParamDoc(
    name = "padding",
    text =
        "the padding on each side, as one number for the height and one for the width, or"
            + " one for both")
public final class BackwardOperators {
  private BackwardOperators() {}

  /**
   * Computes the gradient of the input of {@code softmax} from that operator's result and the
   * result's gradient.
   *
   * @param gradOutput the gradient of the result, with the shape of {@code output}
   * @param output the result of the forward operator
   * @param dim the dimension that the forward operator normalized; -1 is the last
   * @param inputDtype the dtype of the forward operator's input
   * @return a tensor with the shape of {@code output} and the dtype {@code inputDtype}
   */
  @Op("_softmax_backward_data")
  @Composite
  public static Tensor softmaxBackwardData(
      Tensor gradOutput, Tensor output, long dim, DType inputDtype) {
    checkGradient(gradOutput, output.shape());
    Tensor grad = Precision.widen(gradOutput);
    Tensor shares = Precision.widen(output);
    return grad.sub(grad.mul(shares).sum(new long[] {dim}, true)).mul(shares).to(inputDtype);
  }

  /**
   * Computes the gradient of the input of {@code log_softmax} from that operator's result and the
   * result's gradient.
   *
   * @param gradOutput the gradient of the result, with the shape of {@code output}
   * @param output the result of the forward operator
   * @param dim the dimension that the forward operator normalized; -1 is the last
   * @param inputDtype the dtype of the forward operator's input
   * @return a tensor with the shape of {@code output} and the dtype {@code inputDtype}
   */
  @Op("_log_softmax_backward_data")
  @Composite
  public static Tensor logSoftmaxBackwardData(
      Tensor gradOutput, Tensor output, long dim, DType inputDtype) {
    checkGradient(gradOutput, output.shape());
    Tensor grad = Precision.widen(gradOutput);
    return grad.sub(Precision.widen(output).exp().mul(grad.sum(new long[] {dim}, true)))
        .to(inputDtype);
  }

  /**
   * Computes the gradient of the input of {@code avg_pool2d}. The gradient of each window's mean is
   * shared equally among the elements of that window. Pass the arguments that the forward call had.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op("avg_pool2d_backward")
  @Composite
  public static Tensor avgPool2dBackward(
      Tensor gradOutput,
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) long[] stride,
      @Length(2) long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    return windowsOf(
            gradOutput,
            self,
            kernelSize,
            stride,
            padding,
            ceilMode,
            countIncludePad,
            divisorOverride)
        .spread(gradOutput)
        .contiguous();
  }

  /**
   * Computes the gradient of the input of {@code adaptive_avg_pool2d}. The gradient of each
   * window's mean is shared equally among the elements of that window. The number of windows
   * follows from the shape of {@code gradOutput}.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op("_adaptive_avg_pool2d_backward")
  @Composite
  public static Tensor adaptiveAvgPool2dBackward(Tensor gradOutput, Tensor self) {
    return adaptiveWindowsOf(gradOutput, self).spread(gradOutput).contiguous();
  }

  /**
   * Computes the gradient of the input of {@code max_pool2d_with_indices}. The gradient of each
   * window's maximum goes to the element that was the largest. Pass the arguments that the forward
   * call had.
   *
   * @param dilation the distance between the elements of a window, as one number for the height and
   *     one for the width, or one for both
   * @param indices the positions of the maxima that the forward operator returned, with the shape
   *     of {@code gradOutput}
   * @return a tensor with the shape of {@code self}
   */
  @Op("max_pool2d_with_indices_backward")
  @Composite
  public static Tensor maxPool2dWithIndicesBackward(
      Tensor gradOutput,
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) long[] stride,
      @Length(2) long[] padding,
      @Length(2) long[] dilation,
      boolean ceilMode,
      Tensor indices) {
    checkMaxPool(gradOutput, self, kernelSize, stride, padding, dilation, ceilMode, indices);
    return gradOutput
        .newZeros(self.shape())
        .flatten(-2)
        .scatterAdd(-1, indices.flatten(-2), gradOutput.flatten(-2))
        .view(self.shape());
  }

  static void checkGradient(Tensor grad, long[] shape) {
    Arguments.anyFloating(grad);
    check(
        Arrays.equals(grad.shape(), shape),
        "the gradient is %s, but the result has shape %s",
        grad,
        shape);
  }

  /** A Meta kernel gives a shape for this without allocating. */
  private static Tensor blank(Tensor like) {
    return Outputs.allocateOn(Device.META, like.dtype(), like.shape());
  }

  /** Checks the gradient of an average pool, and returns its windows. */
  static AveragingWindows windowsOf(
      Tensor gradOutput,
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    checkGradient(
        gradOutput,
        LayerShapes.avgPool(
                blank(self),
                kernelSize,
                stride,
                padding,
                ceilMode,
                countIncludePad,
                divisorOverride)
            .shape());
    return AveragingWindows.of(
        self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride);
  }

  static AveragingWindows adaptiveWindowsOf(Tensor gradOutput, Tensor self) {
    long[] size =
        Arrays.copyOfRange(gradOutput.shape(), Math.max(0, gradOutput.dim() - 2), gradOutput.dim());
    checkGradient(gradOutput, LayerShapes.adaptiveAvgPool(blank(self), size).shape());
    return AveragingWindows.adaptive(self, size);
  }

  static void checkMaxPool(
      Tensor gradOutput,
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode,
      Tensor indices) {
    checkGradient(
        gradOutput,
        LayerShapes.maxPool(blank(self), kernelSize, stride, padding, dilation, ceilMode).shape());
    checkGradient(gradOutput, indices.shape());
  }
}
