package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Normalized;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The checks that normalizations share, and the Meta kernel of the one that the others are made of.
 */
final class NormalizationShapes {
  private NormalizationShapes() {}

  @Kernel(value = "aten::native_layer_norm", backend = Meta.class)
  static Normalized layerNorm(
      Tensor input,
      long[] normalizedShape,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      double eps) {
    return rounded(unroundedLayerNorm(input, normalizedShape, weight, bias), input, weight, bias);
  }

  /** The statistics of a half input are float32 here. */
  static Normalized unroundedLayerNorm(
      Tensor input, long[] normalizedShape, @Nullable Tensor weight, @Nullable Tensor bias) {
    checkTail(input, normalizedShape, weight, bias);
    long[] shape = input.shape();
    Tensor output = Outputs.allocateOn(input.device(), input.dtype(), shape);
    Arrays.fill(shape, input.dim() - normalizedShape.length, shape.length, 1);
    DType computed = input.dtype().computeType();
    return new Normalized(
        output,
        Outputs.allocateOn(input.device(), computed, shape),
        Outputs.allocateOn(input.device(), computed, shape));
  }

  /**
   * Gives the results for a half input their dtypes. As in PyTorch, the statistics have that of the
   * parameters.
   */
  static Normalized rounded(
      Normalized result, Tensor input, @Nullable Tensor weight, @Nullable Tensor bias) {
    DType statistics = (weight != null ? weight : bias != null ? bias : input).dtype();
    return !Precision.isHalf(input)
        ? result
        : new Normalized(
            result.output().to(input.dtype()),
            result.mean().to(statistics),
            result.inverseDeviation().to(statistics));
  }

  static void checkTail(Tensor input, long[] tail, @Nullable Tensor weight, @Nullable Tensor bias) {
    int outer = input.dim() - tail.length;
    check(
        tail.length > 0
            && outer >= 0
            && Arrays.equals(Arrays.copyOfRange(input.shape(), outer, input.dim()), tail),
        "%s does not end in shape %s, which must have a dimension",
        input,
        tail);
    checkArguments(input, tail, weight, bias);
  }

  static void checkChannels(Tensor input, @Nullable Tensor... parameters) {
    check(input.dim() >= 2, "%s has no dimension of channels", input);
    checkArguments(input, new long[] {input.size(1)}, parameters);
  }

  static void checkArguments(Tensor input, long[] shape, @Nullable Tensor... parameters) {
    Arguments.anyFloating(input);
    for (Tensor parameter : parameters) {
      // A model of halves often keeps these few numbers in float32.
      if (parameter != null && parameter.dtype() != input.dtype().computeType()) {
        Arguments.sameDtype(input, parameter);
      }
      check(
          parameter == null || Arrays.equals(parameter.shape(), shape),
          "%s must have shape %s, to fit %s",
          parameter,
          shape,
          input);
    }
  }
}
