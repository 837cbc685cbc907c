package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Core ATen's operators for the gradients of layers. */
public final class BackwardOperators {
  private BackwardOperators() {}

  /** Returns the gradient of {@code softmax}, from its result. */
  @Op("_softmax_backward_data")
  @Composite
  public static Tensor softmaxBackwardData(
      Tensor gradOutput, Tensor output, long dim, DType inputDtype) {
    checkGradient(gradOutput, output.shape());
    return LayerDerivatives.softmax(Precision.widen(gradOutput), Precision.widen(output), dim)
        .to(inputDtype);
  }

  /** Returns the gradient of {@code avg_pool2d}. */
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
    return LayerDerivatives.avgPool(
        gradOutput, self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride);
  }

  /** Returns the gradient of {@code adaptive_avg_pool2d}. */
  @Op("_adaptive_avg_pool2d_backward")
  @Composite
  public static Tensor adaptiveAvgPool2dBackward(Tensor gradOutput, Tensor self) {
    long[] size =
        Arrays.copyOfRange(gradOutput.shape(), Math.max(0, gradOutput.dim() - 2), gradOutput.dim());
    checkGradient(gradOutput, LayerShapes.adaptiveAvgPool(blank(self), size).shape());
    return LayerDerivatives.adaptiveAvgPool(gradOutput, self, size);
  }

  /** Returns the gradient of {@code max_pool2d_with_indices}. */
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
    checkGradient(
        gradOutput,
        LayerShapes.maxPool(blank(self), kernelSize, stride, padding, dilation, ceilMode).shape());
    checkGradient(gradOutput, indices.shape());
    return gradOutput
        .newZeros(self.shape())
        .flatten(-2)
        .scatterAdd(-1, indices.flatten(-2), gradOutput.flatten(-2))
        .view(self.shape());
  }

  /** Returns the gradients of {@code native_layer_norm} that a mask asks for. */
  @Op("native_layer_norm_backward")
  @Composite
  public static LayerGradients nativeLayerNormBackward(
      Tensor gradOut,
      Tensor input,
      long[] normalizedShape,
      Tensor mean,
      Tensor rstd,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Length(3) boolean[] outputMask) {
    NormalizationShapes.checkTail(input, normalizedShape, weight, bias);
    checkGradient(gradOut, input.shape());
    long[] statistics = input.shape();
    Arrays.fill(statistics, input.dim() - normalizedShape.length, input.dim(), 1);
    Tensor inverse = Precision.widen(rstd).reshape(statistics);
    Tensor plain = Precision.widen(input).sub(mean.reshape(statistics)).mul(inverse);
    Tensor grad = Precision.widen(gradOut);
    return asked(
        outputMask,
        input,
        weight != null ? weight : bias,
        () ->
            throughNormalization(
                weight == null ? grad : grad.mul(weight), plain, inverse, normalizedShape.length),
        () -> grad.mul(plain).sumToSize(normalizedShape),
        () -> grad.sumToSize(normalizedShape));
  }

  /** Returns the gradients of {@code native_group_norm} that a mask asks for. */
  @Op("native_group_norm_backward")
  @Composite
  public static LayerGradients nativeGroupNormBackward(
      Tensor gradOut,
      Tensor input,
      Tensor mean,
      Tensor rstd,
      @Nullable Tensor weight,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      @Length(3) boolean[] outputMask) {
    check(
        group > 0 && c % group == 0 && Arguments.count(n, c, hxw) == input.numel(),
        "%s is not %s items of %s channels of %s elements, in %s groups",
        input,
        n,
        c,
        hxw,
        group);
    NormalizationShapes.checkArguments(input, new long[] {c}, weight);
    checkGradient(gradOut, input.shape());
    long[] shape = {n, group, c / group, hxw};
    Tensor inverse = Precision.widen(rstd).reshape(n, group, 1, 1);
    Tensor plain =
        Precision.widen(input).reshape(shape).sub(mean.reshape(n, group, 1, 1)).mul(inverse);
    Tensor grad = Precision.widen(gradOut).reshape(shape);
    return asked(
        outputMask,
        input,
        weight,
        () ->
            throughNormalization(
                    weight == null ? grad : grad.mul(weight.reshape(group, c / group, 1)),
                    plain,
                    inverse,
                    2)
                .reshape(input.shape()),
        () -> grad.mul(plain).sum(0, 3).flatten(),
        () -> grad.sum(0, 3).flatten());
  }

  /**
   * Takes the gradient of elements that were normalized over some last dimensions back to the
   * input.
   */
  private static Tensor throughNormalization(
      Tensor grad, Tensor normalized, Tensor inverse, int count) {
    long[] dims = LongStream.range(-count, 0).toArray();
    return grad.sub(grad.mean(dims, true))
        .sub(normalized.mul(grad.mul(normalized).mean(dims, true)))
        .mul(inverse);
  }

  private static LayerGradients asked(
      boolean[] mask,
      Tensor input,
      @Nullable Tensor parameter,
      Supplier<Tensor> ofInput,
      Supplier<Tensor> ofWeight,
      Supplier<Tensor> ofBias) {
    check(mask.length == 3, "output_mask must have three values");
    DType dtype = (parameter == null ? input : parameter).dtype();
    return new LayerGradients(
        mask[0] ? ofInput.get().to(input.dtype()) : input.newEmpty(0),
        mask[1] ? ofWeight.get().to(dtype) : input.newEmpty(0),
        mask[2] ? ofBias.get().to(dtype) : input.newEmpty(0));
  }

  private static void checkGradient(Tensor grad, long[] shape) {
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
}
