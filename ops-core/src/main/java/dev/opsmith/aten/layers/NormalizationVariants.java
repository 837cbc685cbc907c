package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Further normalizations, which are built on those of {@link Normalization} or on a norm. */
@ParamDoc(name = "input", text = "a floating-point tensor of shape {@code [batch, channels, ...]}")
@ParamDoc(
    name = "weight",
    text = "the factor for each channel, of shape {@code [channels]}; null means 1")
@ParamDoc(
    name = "bias",
    text = "the number that is added to each channel, of shape {@code [channels]}; null means 0")
public final class NormalizationVariants {
  private NormalizationVariants() {}

  /**
   * Applies group normalization, which normalizes each group of consecutive channels in each item
   * of a batch. It computes {@code (input - mean) / sqrt(variance + eps) * weight + bias} with the
   * mean and the biased variance of the group.
   *
   * @param numGroups the number of groups, which must divide the number of channels
   * @return a tensor with the shape of {@code input}
   */
  @Op("group_norm")
  @Composite
  public static Tensor groupNorm(
      Tensor input,
      long numGroups,
      @Default("None") @Nullable Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Default("1e-05") double eps,
      @Default("True") boolean cudnnEnabled) {
    check(input.dim() >= 2, "%s has no dimension of channels", input);
    long plane = Arguments.count(Arrays.copyOfRange(input.shape(), 2, input.dim()));
    return Ops.nativeGroupNorm(
            input, weight, bias, input.size(0), input.size(1), plane, numGroups, eps)
        .output();
  }

  /**
   * Applies instance normalization, which normalizes each channel of each item of a batch on its
   * own. It computes {@code (input - mean) / sqrt(variance + eps) * weight + bias}.
   *
   * <p>When it uses the input's statistics, it also updates the running statistics in place, as
   * {@code batch_norm} does, with the average over the batch.
   *
   * @param runningMean the running mean of each channel, of shape {@code [channels]}; it may be
   *     null if {@code useInputStats} is true
   * @param runningVar the running variance of each channel, of shape {@code [channels]}; it may be
   *     null if {@code useInputStats} is true
   * @param useInputStats true to normalize by the input's own statistics; false to normalize by the
   *     running ones
   * @param momentum how far an update moves the running statistics, which become {@code (1 -
   *     momentum) * running + momentum * observed}
   * @return a tensor with the shape of {@code input}
   */
  @Op("instance_norm")
  @Composite
  public static Tensor instanceNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningMean,
      @ArgumentTags(ArgumentTag.WRITTEN) @Nullable Tensor runningVar,
      @ArgumentTags(ArgumentTag.ENABLES_WRITES) boolean useInputStats,
      double momentum,
      double eps,
      boolean cudnnEnabled) {
    if (!useInputStats) {
      return Ops.batchNorm(
          input, weight, bias, runningMean, runningVar, false, momentum, eps, false);
    }
    if (runningMean == null && runningVar == null) {
      return Ops.groupNorm(input, input.size(1), weight, bias, eps);
    }
    NormalizationShapes.checkChannels(input, weight, bias, runningMean, runningVar);
    long plane = Arguments.count(Arrays.copyOfRange(input.shape(), 2, input.dim()));
    Normalized exact =
        Ops.nativeGroupNorm(
            Precision.widen(input),
            Precision.widenIfGiven(weight),
            Precision.widenIfGiven(bias),
            input.size(0),
            input.size(1),
            plane,
            input.size(1),
            eps);
    RunningStatistics.update(runningMean, runningVar, input, exact, momentum, eps);
    return Precision.round(exact.output(), input.dtype());
  }

  /**
   * Applies RMS normalization, which divides by the root of the mean square over the last
   * dimensions. It computes {@code input / sqrt(mean(input^2) + eps) * weight}.
   *
   * @param input a floating-point tensor whose shape ends in {@code normalizedShape}
   * @param normalizedShape the sizes of the last dimensions, which are normalized together; there
   *     must be at least one
   * @param weight the factor for each normalized element, of shape {@code normalizedShape}; null
   *     means 1
   * @param eps a small number that is added to the mean square; null means the machine epsilon of
   *     float64 for a float64 input, and otherwise that of float32
   * @return a tensor with the shape of {@code input}
   */
  @Op("rms_norm")
  @Composite
  public static Tensor rmsNorm(
      Tensor input,
      long[] normalizedShape,
      @Default("None") @Nullable Tensor weight,
      @Default("None") @Nullable Double eps) {
    NormalizationShapes.checkTail(input, normalizedShape, weight, null);
    DType computed = input.dtype().computeType();
    double added = eps != null ? eps : computed.epsilon();
    long[] dims = LongStream.range(-normalizedShape.length, 0).toArray();
    long count = Arguments.count(normalizedShape);
    // In float32, the squares of elements above 2e19 would overflow.
    Tensor squares = input.linalgVectorNorm(2, dims, true, DType.FLOAT64).square();
    Tensor scaled = input.mul(squares.div(count).add(added).rsqrt().to(computed));
    return Precision.round(weight == null ? scaled : scaled.mul(weight), input.dtype());
  }

  /**
   * Computes a weight from a direction and a magnitude, as {@code g * v / norm(v)}. Each slice of
   * {@code v} along a dimension is divided by its own Euclidean norm.
   *
   * @param v the direction, in the shape of the weight
   * @param g the norm that each slice is to have; it is broadcast with {@code v}, so it usually has
   *     size 1 in every dimension but {@code dim}
   * @param dim the dimension that numbers the slices; here -1 does not mean the last one, but one
   *     norm over all of {@code v}
   * @return a tensor with the dtype of {@code v}, in the shape that {@code v} and {@code g}
   *     broadcast to
   */
  @Op("_weight_norm")
  @Composite
  public static Tensor weightNorm(Tensor v, Tensor g, @Default("0") long dim) {
    int kept = dim == -1 ? -1 : Arguments.dim(v, dim);
    long[] others = LongStream.range(0, v.dim()).filter(each -> each != kept).toArray();
    Tensor wide = Precision.widen(v);
    Tensor scaled =
        wide.div(others.length == 0 ? wide.abs() : wide.linalgVectorNorm(2, others, true)).mul(g);
    return Precision.round(scaled, v.dtype());
  }
}
