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
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Further normalizations, which are built on those of {@link Normalization} or on a norm. */
public final class NormalizationVariants {
  private NormalizationVariants() {}

  /**
   * Normalizes each of this many groups of channels, which are dimension 1. The last argument is
   * ignored.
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
   * Normalizes each channel of each item, by its own statistics or by the running ones. With its
   * own, it updates the running ones in place, as {@code batch_norm} does.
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
   * Divides by the root of the mean square over the last dimensions, which have this shape. By
   * default, {@code eps} is the precision of the dtype that it computes in.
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
   * Scales each slice of {@code v} along a dimension to the length {@code g}; with -1, all of it.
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
