package dev.opsmith.extra.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import org.jspecify.annotations.Nullable;

/**
 * Finds the layers that a model has spelled out, or that PyTorch has decomposed, and calls ATen's
 * fused kernels for them.
 */
@ParamDoc(name = "input", text = "a float32 tensor of shape {@code [..., features]}")
public final class TransformerPatterns {
  private TransformerPatterns() {}

  /**
   * Multiplies each row of a tensor by a matrix, and adds a bias. It is {@code linear} with a
   * weight that is already transposed.
   *
   * @param weight the float32 matrix, of shape {@code [features, outputs]}
   * @param bias the float32 number that is added to each output, of shape {@code [outputs]}
   * @return a tensor of shape {@code [..., outputs]}
   */
  @Op("_affine")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor affine(
      @Shape("float32[... d]") Tensor input,
      @Shape("float32[d n]") Tensor weight,
      @Shape("float32[n]") Tensor bias) {
    return Ops.linear(input, weight.t(), bias);
  }

  @ReplacedBy("opsmith::_affine")
  static Tensor productAndBias(Tensor input, Tensor weight, Tensor bias) {
    return input.matmul(weight).add(bias);
  }

  /**
   * Applies RMS normalization over the last dimension, as {@code input / sqrt(mean(input^2) + eps)
   * * weight}. It calls {@code rms_norm}.
   *
   * @param weight the float32 factor for each feature, of shape {@code [features]}; null means 1
   * @param eps a small number that is added to the mean square, to avoid a division by zero
   * @return a tensor with the shape of {@code input}
   */
  @Op("_rms_norm_of_rows")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor rmsNorm(
      @Shape("float32[... d]") Tensor input,
      @Shape("float32[d]") @Nullable Tensor weight,
      double eps) {
    return Ops.rmsNorm(input, new long[] {input.size(-1)}, weight, eps);
  }

  @ReplacedBy("opsmith::_rms_norm_of_rows")
  static Tensor spelledOutRmsNorm(Tensor input, @Nullable Tensor weight, double eps) {
    Tensor scaled = input.mul(meanOfRows(input.mul(input)).add(eps).rsqrt());
    return weight == null ? scaled : scaled.mul(weight);
  }

  /**
   * Applies layer normalization over the last dimension, as {@code (input - mean) / sqrt(variance +
   * eps) * weight + bias}. It calls {@code layer_norm}.
   *
   * @param weight the float32 factor for each feature, of shape {@code [features]}
   * @param bias the float32 number that is added to each feature, of shape {@code [features]}
   * @return a tensor with the shape of {@code input}
   */
  @Op("_layer_norm_of_rows")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor layerNorm(
      @Shape("float32[... d]") Tensor input,
      @Shape("float32[d]") Tensor weight,
      @Shape("float32[d]") Tensor bias,
      double eps) {
    return Ops.layerNorm(input, new long[] {input.size(-1)}, weight, bias, eps);
  }

  @ReplacedBy("opsmith::_layer_norm_of_rows")
  static Tensor spelledOutLayerNorm(Tensor input, Tensor weight, Tensor bias, double eps) {
    Tensor centred = input.sub(meanOfRows(input));
    return centred.div(meanOfRows(centred.mul(centred)).add(eps).sqrt()).mul(weight).add(bias);
  }

  /**
   * Computes attention with keys that are already transposed. The formula is {@code softmax(scale *
   * query * transposedKey + added) * value}, with matrix products. It calls {@code
   * scaled_dot_product_attention}.
   *
   * @param query the float32 queries, of shape {@code [..., queries, features]}
   * @param transposedKey the float32 keys, of shape {@code [..., features, keys]}
   * @param value the float32 values, of shape {@code [..., keys, valueFeatures]}
   * @param added a float32 mask that is added to the scores and broadcasts to {@code [..., queries,
   *     keys]}, or null for none
   * @return a tensor of shape {@code [..., queries, valueFeatures]}
   */
  @Op("_attention")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor attention(
      @Shape("float32[... q d]") Tensor query,
      @Shape("float32[... d k]") Tensor transposedKey,
      @Shape("float32[... k e]") Tensor value,
      @Nullable Tensor added,
      @Default("1.0") double scale) {
    check(added == null || added.dtype() == DType.FLOAT32, "%s must be float32", added);
    return Ops.scaledDotProductAttention(
        query, transposedKey.transpose(-2, -1), value, added, 0, false, scale, false);
  }

  @ReplacedBy("opsmith::_attention")
  static Tensor scaledAttention(
      Tensor query, Tensor transposedKey, Tensor value, @Nullable Tensor added, double scale) {
    return plus(query.matmul(transposedKey).mul(scale), added).softmax(-1).matmul(value);
  }

  @ReplacedBy("opsmith::_attention")
  static Tensor dividedAttention(
      Tensor query, Tensor transposedKey, Tensor value, @Nullable Tensor added, double scale) {
    return plus(query.matmul(transposedKey).div(1 / scale), added).softmax(-1).matmul(value);
  }

  @ReplacedBy("opsmith::_attention")
  static Tensor unscaledAttention(
      Tensor query, Tensor transposedKey, Tensor value, @Nullable Tensor added) {
    return plus(query.matmul(transposedKey), added).softmax(-1).matmul(value);
  }

  /** This is what {@code run_decompositions()} makes of PyTorch's own attention. */
  @ReplacedBy("opsmith::_attention")
  static Tensor decomposedAttention(
      Tensor query, Tensor transposedKey, Tensor value, @Nullable Tensor added, double scale) {
    double root = Math.sqrt(scale);
    return averageSafely(plus(query.mul(root).matmul(transposedKey.mul(root)), added), value);
  }

  @ReplacedBy("opsmith::_attention")
  static Tensor decomposedUnscaledAttention(
      Tensor query, Tensor transposedKey, Tensor value, @Nullable Tensor added) {
    return averageSafely(plus(query.matmul(transposedKey), added), value);
  }

  private static Tensor averageSafely(Tensor scores, Tensor value) {
    Tensor seesNothing =
        scores.eq(Double.NEGATIVE_INFINITY).logicalNot().any(-1, true).logicalNot();
    Tensor weights = scores.softmax(-1);
    return Ops.where(seesNothing, weights.fullLike(0), weights).matmul(value);
  }

  private static Tensor plus(Tensor scores, @Nullable Tensor added) {
    return added == null ? scores : scores.add(added);
  }

  private static Tensor meanOfRows(Tensor input) {
    return input.mean(new long[] {-1}, true);
  }
}
