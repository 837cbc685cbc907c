package dev.opsmith.aten.layers;

import static dev.opsmith.aten.layers.Normalization.affine;
import static dev.opsmith.aten.layers.Normalization.perChannel;
import static dev.opsmith.aten.layers.NormalizationShapes.checkChannels;
import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Normalizing each channel over a batch, and the running statistics of that. */
public final class BatchNormalization {
  private BatchNormalization() {}

  /**
   * Normalizes each channel, which is dimension 1: by the batch's statistics when training, and
   * otherwise by the running ones. As the schema says, those are never changed; {@code
   * _native_batch_norm_legit} updates them.
   *
   * @param momentum ignored
   * @param cudnnEnabled ignored
   */
  @Op("batch_norm")
  @Composite
  public static Tensor batchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      boolean training,
      double momentum,
      double eps,
      boolean cudnnEnabled) {
    if (input.numel() == 0 && input.dim() == 1) {
      return input.clone();
    }
    checkChannels(input, weight, bias, runningMean, runningVar);
    if (training) {
      return byBatch(input, weight, bias, eps).output();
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
    Outputs.checkWritable(runningMean);
    Outputs.checkWritable(runningVar);
    Normalized result = byBatch(input, weight, bias, eps);
    Tensor variance = Precision.widen(input).var(besideChannels(input));
    move(runningMean, result.mean(), momentum);
    move(runningVar, variance, momentum);
    return result;
  }

  private static void move(Tensor running, Tensor latest, double momentum) {
    running.copy_(
        Precision.widen(running).mul(Tensor.number(1 - momentum)).add(latest.detach(), momentum));
  }

  /** Core ATen's name for {@code batch_norm} by the batch's own statistics. */
  @Op("_native_batch_norm_legit")
  @Overload("no_stats")
  @Composite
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
  public static Normalized nativeBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      boolean training,
      double momentum,
      double eps) {
    checkChannels(input, weight, bias, runningMean, runningVar);
    if (training) {
      return byBatch(input, weight, bias, eps);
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
