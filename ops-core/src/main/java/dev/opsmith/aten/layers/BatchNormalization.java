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
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.result.TrainedNormalization;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Normalizing each channel over a batch, and the running statistics of that. */
public final class BatchNormalization {
  private BatchNormalization() {}

  /**
   * Normalizes each channel, which is dimension 1: by the batch's statistics when training, and
   * otherwise by the running ones. When training, it also updates the running ones in place,
   * although the schema does not say so.
   *
   * @param momentum the share of the way from the running statistics to the batch's that they move
   * @param cudnnEnabled ignored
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

  /** Core ATen's name for {@code batch_norm} when it is not training. The statistics are empty. */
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
   * Does {@code batch_norm}, and when training moves the running statistics this share of the way
   * to the batch's.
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
   * Does {@code _native_batch_norm_legit}, but returns the new running statistics and leaves the
   * given ones. Decomposed models call this.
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

  /** Core ATen's name for {@code batch_norm} by the batch's own statistics. */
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

  /** Does {@code batch_norm}, and when training also returns the statistics of the batch. */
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
