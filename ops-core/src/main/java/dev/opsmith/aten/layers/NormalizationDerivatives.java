package dev.opsmith.aten.layers;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Name;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The formulas of the normalizations. Each takes the gradients of the statistics too, which arrive
 * when it is differentiated again.
 */
final class NormalizationDerivatives {
  private NormalizationDerivatives() {}

  @Derivative(of = "aten::native_layer_norm", wrt = "input, weight")
  static List<@Nullable Tensor> layerNorm(
      List<@Nullable Tensor> grads,
      boolean[] wanted,
      Tensor input,
      long[] normalizedShape,
      @Nullable Tensor weight,
      double eps,
      Tensor result1,
      Tensor result2) {
    // Statistics that were rounded to halves are too coarse.
    Normalized exact =
        Precision.isHalf(result1)
            ? Ops.nativeLayerNorm(Precision.widen(input), normalizedShape, null, null, eps)
            : new Normalized(input, result1, result2);
    return combine(
        grads,
        wanted,
        (grad, mask) ->
            Ops.nativeLayerNormBackward(
                grad,
                input,
                normalizedShape,
                exact.mean(),
                exact.inverseDeviation(),
                weight,
                null,
                mask),
        () ->
            throughStatistics(
                grads, input, exact.mean(), exact.inverseDeviation(), result1.shape()));
  }

  @Derivative(of = "aten::native_layer_norm", wrt = "bias")
  static @Nullable Tensor layerNormBias(List<@Nullable Tensor> grads) {
    return grads.get(0);
  }

  @Derivative(of = "aten::native_group_norm", wrt = "input, weight")
  static List<@Nullable Tensor> groupNorm(
      List<@Nullable Tensor> grads,
      boolean[] wanted,
      Tensor input,
      @Nullable Tensor weight,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      double eps,
      Tensor result1,
      Tensor result2) {
    Normalized exact =
        Precision.isHalf(result1)
            ? Ops.nativeGroupNorm(Precision.widen(input), null, null, n, c, hxw, group, eps)
            : new Normalized(input, result1, result2);
    return combine(
        grads,
        wanted,
        (grad, mask) ->
            Ops.nativeGroupNormBackward(
                grad,
                input,
                exact.mean(),
                exact.inverseDeviation(),
                weight,
                n,
                c,
                hxw,
                group,
                mask),
        () ->
            throughStatistics(
                    grads,
                    input.reshape(n, group, c / group * hxw),
                    exact.mean(),
                    exact.inverseDeviation(),
                    new long[] {n, group, 1})
                .reshape(input.shape()));
  }

  @Derivative(of = "aten::native_group_norm", wrt = "bias")
  static @Nullable Tensor groupNormBias(List<@Nullable Tensor> grads) {
    return ofChannels(grads.get(0));
  }

  @Derivative(of = "aten::_native_batch_norm_legit.no_stats", wrt = "input, weight")
  static List<@Nullable Tensor> batchNorm(
      List<@Nullable Tensor> grads,
      boolean[] wanted,
      Tensor input,
      @Nullable Tensor weight,
      double eps,
      Tensor result1,
      Tensor result2) {
    Normalized exact =
        Precision.isHalf(result1)
            ? Ops.Internal.nativeBatchNormLegit(Precision.widen(input), null, null, true, 0, eps)
            : new Normalized(input, result1, result2);
    return combine(
        grads,
        wanted,
        (grad, mask) ->
            Ops.nativeBatchNormBackward(
                grad,
                input,
                weight,
                null,
                null,
                exact.mean(),
                exact.inverseDeviation(),
                true,
                eps,
                mask),
        () ->
            throughStatistics(
                grads,
                input,
                exact.mean(),
                exact.inverseDeviation(),
                Normalization.perChannel(result1, input).shape()));
  }

  @Derivative(of = "aten::_native_batch_norm_legit.no_stats", wrt = "bias")
  static @Nullable Tensor batchNormBias(List<@Nullable Tensor> grads) {
    return ofChannels(grads.get(0));
  }

  /** Adds what reaches the input through the statistics to what the backward operator gives. */
  private static List<@Nullable Tensor> combine(
      List<@Nullable Tensor> grads,
      boolean[] wanted,
      BiFunction<Tensor, boolean[], LayerGradients> backward,
      Supplier<Tensor> throughStatistics) {
    Tensor grad = grads.get(0);
    LayerGradients direct =
        grad == null ? null : backward.apply(grad, new boolean[] {wanted[0], wanted[1], false});
    Tensor ofInput = direct == null ? null : direct.input();
    if (wanted[0] && (grads.get(1) != null || grads.get(2) != null)) {
      ofInput = ofInput == null ? throughStatistics.get() : ofInput.add(throughStatistics.get());
    }
    return Arrays.asList(ofInput, direct == null ? null : direct.weight());
  }

  /** Takes the shape in which the statistics broadcast over the input. */
  private static Tensor throughStatistics(
      List<@Nullable Tensor> grads, Tensor input, Tensor mean, Tensor inverse, long[] shape) {
    Tensor ofMean = grads.get(1);
    Tensor ofInverse = grads.get(2);
    Tensor total =
        ofInverse == null
            ? input.zerosLike()
            : mean.reshape(shape).sub(input).mul(ofInverse.mul(inverse.pow(3)).reshape(shape));
    return (ofMean == null ? total : total.add(ofMean.reshape(shape)))
        .div(input.numel() / Math.max(1, mean.numel()));
  }

  private static @Nullable Tensor ofChannels(@Nullable Tensor grad) {
    return grad == null
        ? null
        : grad.sum(LongStream.range(0, grad.dim()).filter(dim -> dim != 1).toArray());
  }
}
