package dev.opsmith.aten.layers;

import static dev.opsmith.aten.layers.Normalization.affine;
import static dev.opsmith.aten.layers.Normalization.perChannel;
import static dev.opsmith.aten.layers.NormalizationShapes.checkChannels;
import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.result.TrainedNormalization;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Normalizing each channel over a batch, and the running statistics of that. */
@ParamDoc(name = "input", text = "a floating-point tensor of shape {@code [batch, channels, ...]}")
@ParamDoc(
    name = "weight",
    text = "the factor for each channel, of shape {@code [channels]}; null means 1")
@ParamDoc(
    name = "bias",
    text = "the number that is added to each channel, of shape {@code [channels]}; null means 0")
@ParamDoc(
    name = "runningMean",
    text = "the running mean of each channel, of shape {@code [channels]}")
@ParamDoc(
    name = "runningVar",
    text = "the running variance of each channel, of shape {@code [channels]}")
@ParamDoc(
    name = "training",
    text =
        "true to normalize by the batch's statistics and update the running ones; false to"
            + " normalize by the running statistics")
@ParamDoc(
    name = "momentum",
    text =
        "how far an update moves the running statistics, which become {@code (1 - momentum)"
            + " * running + momentum * observed}")
public final class BatchNormalization {
  private BatchNormalization() {}

  /**
   * Applies batch normalization, which computes {@code (input - mean) / sqrt(variance + eps) *
   * weight + bias} for each channel.
   *
   * <p>In training, the mean and the biased variance of a channel are taken over the whole batch.
   * The running statistics are then updated in place, with the unbiased variance, although the
   * schema does not mark them as written. Otherwise the running statistics serve as the mean and
   * the variance.
   *
   * @param runningMean the running mean of each channel, of shape {@code [channels]}; it may be
   *     null when training
   * @param runningVar the running variance of each channel, of shape {@code [channels]}; it may be
   *     null when training
   * @param cudnnEnabled ignored
   * @return a tensor with the shape of {@code input}
   */
  @Op("batch_norm")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor batchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningMean,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningVar,
      @ArgumentTags(ArgumentTag.ENABLES_WRITES) boolean training,
      double momentum,
      double eps,
      boolean cudnnEnabled) {
    if (input.numel() == 0 && input.dim() == 1) {
      return input.clone();
    }
    checkChannels(input, weight, bias, runningMean, runningVar);
    if (training) {
      return train(input, weight, bias, runningMean, runningVar, momentum, eps).output();
    }
    if (runningMean == null || runningVar == null) {
      throw refuse("needs running_mean and running_var unless it is training");
    }
    Tensor inverse = Precision.widen(runningVar).add(eps).rsqrt();
    return Precision.round(
        byChannel(Precision.widen(input), weight, bias, runningMean, inverse), input.dtype());
  }

  /**
   * Applies batch normalization with the running statistics, as in inference. This is Core ATen's
   * form of {@code batch_norm} when it is not training.
   *
   * @param momentum has no effect, because the running statistics are not updated
   * @return the {@code output}, with the shape of {@code input}, and an empty {@code mean} and
   *     {@code inverseDeviation}
   */
  @Op("_native_batch_norm_legit_no_training")
  @Composite
  public static Normalized inferenceBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      Tensor runningMean,
      Tensor runningVar,
      double momentum,
      double eps) {
    Tensor output =
        Ops.batchNorm(input, weight, bias, runningMean, runningVar, false, momentum, eps, false);
    return new Normalized(output, input.newEmpty(0), input.newEmpty(0));
  }

  /**
   * Applies batch normalization, and updates the running statistics in place when training. It
   * differs from {@code native_batch_norm} in that the running statistics are required, and the
   * schema marks them as written. When training, the input must not be empty.
   *
   * @return the {@code output}, with the shape of {@code input}, and the batch's {@code mean} and
   *     {@code inverseDeviation}, which is {@code 1 / sqrt(variance + eps)}, each of shape {@code
   *     [channels]}; both statistics are empty when not training
   */
  @Op("_native_batch_norm_legit")
  @Composite
  public static Normalized updatingBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Mutable Tensor runningMean,
      @Mutable Tensor runningVar,
      boolean training,
      double momentum,
      double eps) {
    checkChannels(input, weight, bias, runningMean, runningVar);
    if (!training) {
      return inferenceBatchNorm(input, weight, bias, runningMean, runningVar, momentum, eps);
    }
    check(input.numel() > 0, "%s has no elements to learn from", input);
    return train(input, weight, bias, runningMean, runningVar, momentum, eps);
  }

  /**
   * Applies batch normalization, and returns the updated running statistics instead of changing the
   * given ones. Otherwise it is the same as {@code _native_batch_norm_legit}. Decomposed models
   * call this operator.
   *
   * @return the {@code output}, with the shape of {@code input}; the batch's {@code mean} and
   *     {@code inverseDeviation}, of shape {@code [channels]}, or empty when not training; and the
   *     new {@code runningMean} and {@code runningVar}, of shape {@code [channels]}
   */
  @Op("_native_batch_norm_legit_functional")
  @Composite
  public static TrainedNormalization functionalBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      Tensor runningMean,
      Tensor runningVar,
      boolean training,
      double momentum,
      double eps) {
    Tensor mean = (training ? runningMean.detach() : runningMean).clone();
    Tensor variance = (training ? runningVar.detach() : runningVar).clone();
    Normalized result =
        Ops.Internal.nativeBatchNormLegit(
            input, weight, bias, mean, variance, training, momentum, eps);
    return new TrainedNormalization(
        result.output(), result.mean(), result.inverseDeviation(), mean, variance);
  }

  /** Normalizes by the batch's own statistics, and moves the running ones toward them. */
  private static Normalized train(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      double momentum,
      double eps) {
    Normalized exact =
        Ops.Internal.nativeBatchNormLegit(
            Precision.widen(input),
            Precision.widenIfGiven(weight),
            Precision.widenIfGiven(bias),
            true,
            momentum,
            eps);
    RunningStatistics.update(runningMean, runningVar, input, exact, momentum, eps);
    return NormalizationShapes.rounded(exact, input, weight, bias);
  }

  /**
   * Applies batch normalization with the batch's own statistics, and keeps no running ones. This is
   * Core ATen's form of {@code batch_norm} without running statistics.
   *
   * @param training must be true, because there are no running statistics to use instead
   * @param momentum has no effect, because there are no running statistics
   * @return the {@code output}, with the shape of {@code input}, and the batch's {@code mean} and
   *     {@code inverseDeviation}, which is {@code 1 / sqrt(variance + eps)}, each of shape {@code
   *     [channels]}
   */
  @Op("_native_batch_norm_legit")
  @Overload("no_stats")
  @Composite
  @Tags(Tag.OPTIONAL_FORMULA)
  public static Normalized statelessBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      boolean training,
      double momentum,
      double eps) {
    checkChannels(input, weight, bias);
    check(training, "has no running statistics, so it must be training");
    return byBatch(input, weight, bias, eps);
  }

  /**
   * Applies batch normalization, and also returns the statistics of the batch. It normalizes as
   * {@code batch_norm} does, and likewise updates the running statistics in place when training.
   *
   * @param runningMean the running mean of each channel, of shape {@code [channels]}; it may be
   *     null when training
   * @param runningVar the running variance of each channel, of shape {@code [channels]}; it may be
   *     null when training
   * @return the {@code output}, with the shape of {@code input}, and the batch's {@code mean} and
   *     {@code inverseDeviation}, which is {@code 1 / sqrt(variance + eps)}, each of shape {@code
   *     [channels]}; both statistics are empty when not training
   */
  @Op("native_batch_norm")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Normalized nativeBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningMean,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningVar,
      @ArgumentTags(ArgumentTag.ENABLES_WRITES) boolean training,
      double momentum,
      double eps) {
    checkChannels(input, weight, bias, runningMean, runningVar);
    if (training) {
      return train(input, weight, bias, runningMean, runningVar, momentum, eps);
    }
    return new Normalized(
        Ops.batchNorm(input, weight, bias, runningMean, runningVar, false, momentum, eps, false),
        input.newEmpty(0),
        input.newEmpty(0));
  }

  private static Normalized byBatch(
      Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps) {
    if (Precision.isHalf(input)) {
      return NormalizationShapes.rounded(
          byBatch(Precision.widen(input), weight, bias, eps), input, weight, bias);
    }
    if (input.numel() == 0) {
      Tensor undefined = input.mean(besideChannels(input));
      return new Normalized(affine(input.clone(), weight, bias), undefined, undefined.clone());
    }
    Tensor channels = input.transpose(0, 1);
    long[] each = Arrays.copyOfRange(channels.shape(), 1, channels.dim());
    Normalized rows = Ops.nativeLayerNorm(channels, each, null, null, eps);
    return new Normalized(
        affine(input.emptyLike().copy_(rows.output().transpose(0, 1)), weight, bias),
        rows.mean().flatten(),
        rows.inverseDeviation().flatten());
  }

  private static Tensor byChannel(
      Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, Tensor mean, Tensor inverse) {
    if (input.numel() == 0) {
      // The statistics of nothing are NaN, which must not reach the weight's gradient.
      return affine(input.clone(), weight, bias);
    }
    return affine(
        input.sub(perChannel(mean, input)), weight == null ? inverse : inverse.mul(weight), bias);
  }

  private static long[] besideChannels(Tensor input) {
    return LongStream.range(0, input.dim()).filter(dim -> dim != 1).toArray();
  }
}
