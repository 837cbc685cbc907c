package dev.opsmith.aten.layers;

import static dev.opsmith.aten.layers.BackwardOperators.checkGradient;
import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The operators that give the gradients of the normalizations. {@link FusedNormalizationBackward}
 * has their CPU kernels.
 */
@ParamDoc(
    name = "gradOut",
    text = "the gradient of the normalized output, with the shape of {@code input}")
@ParamDoc(
    name = "input",
    text = "the input of the forward operator, of shape {@code [batch, channels, ...]}")
@ParamDoc(
    name = "weight",
    text =
        "the weight of the forward operator, of shape {@code [channels]}, or null if it had"
            + " none")
@ParamDoc(
    name = "outputMask",
    text =
        "three flags that say whether to compute the gradient of the input, of the weight"
            + " and of the bias")
public final class NormalizationBackward {
  private NormalizationBackward() {}

  /**
   * Computes the gradients of the input, the weight and the bias of {@code native_batch_norm}.
   *
   * @param runningMean the running mean, of shape {@code [channels]}; it may be null if {@code
   *     train} is true
   * @param runningVar the running variance, of shape {@code [channels]}; it may be null if {@code
   *     train} is true
   * @param saveMean the batch's mean as the forward operator returned it, of shape {@code
   *     [channels]}; it may be null if {@code train} is false
   * @param saveInvstd the batch's inverse standard deviation as the forward operator returned it,
   *     of shape {@code [channels]}; it may be null if {@code train} is false
   * @param train whether the forward operator normalized by the batch's statistics instead of the
   *     running ones
   * @param eps the number that was added to the running variance; it is not used if {@code train}
   *     is true
   * @return the gradient of the input, in its shape, and those of the weight and the bias, of shape
   *     {@code [channels]}; a gradient that was not asked for is empty
   */
  @Op("native_batch_norm_backward")
  @Composite
  public static LayerGradients nativeBatchNormBackward(
      Tensor gradOut,
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      @Nullable Tensor saveMean,
      @Nullable Tensor saveInvstd,
      boolean train,
      double eps,
      @Length(3) boolean[] outputMask) {
    Tensor mean = train ? saveMean : runningMean;
    Tensor spread = train ? saveInvstd : runningVar;
    if (mean == null || spread == null) {
      throw Arguments.refuse(
          "needs %s",
          train
              ? "save_mean and save_invstd when training"
              : "running_mean and running_var unless it is training");
    }
    NormalizationShapes.checkChannels(input, weight, mean, spread);
    checkGradient(gradOut, input.shape());
    long[] dims = LongStream.range(0, input.dim()).filter(dim -> dim != 1).toArray();
    Tensor inverse =
        Normalization.perChannel(
            train ? Precision.widen(spread) : Precision.widen(spread).add(eps).rsqrt(), input);
    Tensor plain = Precision.widen(input).sub(Normalization.perChannel(mean, input)).mul(inverse);
    Tensor grad = Precision.widen(gradOut);
    Tensor scaled = weight == null ? grad : grad.mul(Normalization.perChannel(weight, input));
    return asked(
        outputMask,
        input,
        weight,
        () -> train ? throughNormalization(scaled, plain, inverse, dims) : scaled.mul(inverse),
        () -> grad.mul(plain).sum(dims),
        () -> grad.sum(dims));
  }

  /**
   * Computes the gradients of the input, the weight and the bias of {@code native_layer_norm}.
   *
   * @param input the input of the forward operator, whose shape ends in {@code normalizedShape}
   * @param normalizedShape the sizes of the last dimensions, which were normalized together
   * @param mean the means that the forward operator returned, one for each position in the leading
   *     dimensions
   * @param rstd the inverse standard deviations that the forward operator returned, one for each
   *     mean
   * @param weight the weight of the forward operator, of shape {@code normalizedShape}, or null if
   *     it had none
   * @param bias the bias of the forward operator, of shape {@code normalizedShape}, or null if it
   *     had none
   * @return the gradient of the input, in its shape, and those of the weight and the bias, of shape
   *     {@code normalizedShape}; a gradient that was not asked for is empty
   */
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
                weight == null ? grad : grad.mul(weight),
                plain,
                inverse,
                LongStream.range(-normalizedShape.length, 0).toArray()),
        () -> grad.mul(plain).sumToSize(normalizedShape),
        () -> grad.sumToSize(normalizedShape));
  }

  /**
   * Computes the gradients of the input, the weight and the bias of {@code native_group_norm}.
   *
   * @param mean the means that the forward operator returned, of shape {@code [batch, group]}
   * @param rstd the inverse standard deviations that the forward operator returned, of shape {@code
   *     [batch, group]}
   * @param n the size of the batch
   * @param c the number of channels
   * @param hxw the number of elements in one channel of one item, such as the height times the
   *     width
   * @param group the number of groups, which must divide the number of channels
   * @return the gradient of the input, in its shape, and those of the weight and the bias, of shape
   *     {@code [channels]}; a gradient that was not asked for is empty
   */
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
    checkGroups(input, weight, n, c, hxw, group);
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
                    2,
                    3)
                .reshape(input.shape()),
        () -> grad.mul(plain).sum(0, 3).flatten(),
        () -> grad.sum(0, 3).flatten());
  }

  /**
   * Takes the gradient of elements that were normalized over some last dimensions back to the
   * input.
   */
  private static Tensor throughNormalization(
      Tensor grad, Tensor normalized, Tensor inverse, long... dims) {
    return grad.sub(grad.mean(dims, true))
        .sub(normalized.mul(grad.mul(normalized).mean(dims, true)))
        .mul(inverse);
  }

  static LayerGradients asked(
      boolean[] mask,
      Tensor input,
      @Nullable Tensor parameter,
      Supplier<Tensor> ofInput,
      Supplier<Tensor> ofWeight,
      Supplier<Tensor> ofBias) {
    check(mask.length == 3, "output_mask must have three values");
    DType dtype = (parameter == null ? input : parameter).dtype();
    return new LayerGradients(
        mask[0] ? ofInput.get().to(input.dtype()).contiguous() : input.newEmpty(0),
        mask[1] ? ofWeight.get().to(dtype) : input.newEmpty(0),
        mask[2] ? ofBias.get().to(dtype) : input.newEmpty(0));
  }

  static void checkGroups(
      Tensor input, @Nullable Tensor weight, long n, long c, long hxw, long group) {
    check(
        group > 0 && c % group == 0 && Arguments.count(n, c, hxw) == input.numel(),
        "%s is not %s items of %s channels of %s elements, in %s groups",
        input,
        n,
        c,
        hxw,
        group);
    NormalizationShapes.checkArguments(input, new long[] {c}, weight);
  }
}
