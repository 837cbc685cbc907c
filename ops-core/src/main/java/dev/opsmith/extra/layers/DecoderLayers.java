package dev.opsmith.extra.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The small steps of a decoder such as Llama, which a model spells out in many calls. When a token
 * is generated, those calls cost more than their arithmetic. The kernels round to a half wherever
 * the calls do.
 */
public final class DecoderLayers {
  private static final double NANOS_PER_ELEMENT = 1;

  private DecoderLayers() {}

  /**
   * Computes grouped-query attention, in which each head of the keys and values serves several
   * consecutive heads of the queries. It is {@code scaled_dot_product_attention} with shared heads
   * and no dropout.
   *
   * @param query the queries, of shape {@code [batch, heads, queries, features]}
   * @param key the keys, of shape {@code [batch, groups, keys, features]}, where {@code groups} is
   *     less than the number of heads and divides it
   * @param value the values, of shape {@code [batch, groups, keys, valueFeatures]}
   * @param mask a mask that broadcasts to {@code [batch, heads, queries, keys]}, or null for none;
   *     a bool mask is true where a query may attend to a key, and any other is added to the scores
   * @param isCausal whether query {@code i} attends only to the keys 0 to {@code i}; if it is true,
   *     the mask must be null
   * @return a tensor of shape {@code [batch, heads, queries, valueFeatures]}
   */
  @Op("_grouped_attention")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor groupedAttention(
      @Shape("b h q d") Tensor query,
      @Shape("b g k d") Tensor key,
      @Shape("b g k e") Tensor value,
      double scale,
      @Default("None") @Nullable Tensor mask,
      @Default("False") boolean isCausal) {
    check(key.size(1) < query.size(1), "the heads of %s are not shared", key);
    return Ops.scaledDotProductAttention(query, key, value, mask, 0, isCausal, scale, true);
  }

  @ReplacedBy("opsmith::_grouped_attention")
  static Tensor withMask(
      Tensor query,
      Tensor key,
      Tensor value,
      double scale,
      @Shape("bool[_ _ _ _]") @Nullable Tensor mask) {
    return withRepeatedHeads(query, key, value, scale, mask, false);
  }

  /** Repeating the heads copies a whole cache for each token. */
  @ReplacedBy("opsmith::_grouped_attention")
  static Tensor withRepeatedHeads(
      Tensor query,
      Tensor key,
      Tensor value,
      double scale,
      @Shape("_ _ _ _") @Nullable Tensor mask,
      boolean isCausal) {
    return Ops.scaledDotProductAttention(
        query, repeatHeads(key, query), repeatHeads(value, query), mask, 0, isCausal, scale, false);
  }

  /**
   * Applies RMS normalization over the last dimension of a float16 or bfloat16 tensor. It computes
   * {@code input / sqrt(mean(input^2) + eps)} in float32, and rounds that to the input's dtype
   * before it multiplies by the weight.
   *
   * @param input a float16 or bfloat16 tensor of shape {@code [..., features]}
   * @param weight the factor for each feature, of shape {@code [features]} and with the dtype of
   *     {@code input}
   * @param eps a small number that is added to the mean square, to avoid a division by zero
   * @return a tensor with the shape of {@code input}
   */
  @Op("_rms_norm_of_halves")
  @Composite
  public static Tensor rmsNorm(
      @Shape("... d") Tensor input, @Shape("input[d]") Tensor weight, double eps) {
    return spelledOutRmsNorm(input, weight, eps);
  }

  @ReplacedBy("opsmith::_rms_norm_of_halves")
  static Tensor spelledOutRmsNorm(Tensor input, Tensor weight, double eps) {
    checkIsHalf(input);
    return TransformerPatterns.spelledOutRmsNorm(input.to(DType.FLOAT32), null, eps)
        .to(input.dtype())
        .mul(weight);
  }

  @Kernel(value = "opsmith::_rms_norm_of_halves", backend = Cpu.class)
  static Tensor fusedRmsNorm(Tensor input, Tensor weight, double eps) {
    Tensor result = rmsNormResult(input, weight, eps);
    int length = (int) input.size(-1);
    Parallel.forEach(
        (int) result.numel() / Math.max(1, length),
        NANOS_PER_ELEMENT * length,
        (from, to) -> {
          HalfRow x = new HalfRow(Scratch.LEFT, length);
          HalfRow weights = new HalfRow(Scratch.RIGHT, length).load(weight, 0);
          Row row = Row.wrap(x.floats, 0, length);
          for (int i = from; i < to; i++) {
            x.load(input, i);
            row.setScaled(
                row, 1 / (float) Math.sqrt((float) (row.sumOfSquares() / length) + (float) eps));
            x.roundThrough(result, i).times(weights).store(result, i);
          }
        });
    return result;
  }

  @Kernel(value = "opsmith::_rms_norm_of_halves", backend = Meta.class)
  static Tensor rmsNormResult(Tensor input, Tensor weight, double eps) {
    checkIsHalf(input);
    return Outputs.allocateUncleared(input.device(), input.dtype(), input.shape());
  }

  /**
   * Applies a rotary position embedding to a float16 or bfloat16 tensor. Each feature in the first
   * half of a head is rotated together with its partner in the second half. With the halves {@code
   * a} and {@code b}, the result is {@code input * cos + cat(-b, a) * sin}.
   *
   * @param input float16 or bfloat16 queries or keys, of shape {@code [batch, heads, positions,
   *     features]} with an even number of features
   * @param cos the cosines of the angles, with the dtype of {@code input} and of shape {@code
   *     [batch, 1, positions, features]}; the batch may have size 1
   * @param sin the sines of the angles, with the shape and dtype of {@code cos}
   * @return a tensor with the shape of {@code input}
   */
  @Op("_rotary")
  @Composite
  public static Tensor rotary(
      @Shape("b h t d") Tensor input,
      @Shape("input[_ 1 t d]") Tensor cos,
      @Shape("input[_ 1 t d]") Tensor sin) {
    return rotatedHalves(input, cos, sin);
  }

  @ReplacedBy("opsmith::_rotary")
  static Tensor rotatedHalves(Tensor input, Tensor cos, Tensor sin) {
    checkRotary(input, cos, sin);
    long half = input.size(-1) / 2;
    return input
        .mul(cos)
        .add(
            Ops.cat(List.of(input.narrow(-1, half, half).neg(), input.narrow(-1, 0, half)), -1)
                .mul(sin));
  }

  /** Takes all the heads of a position at a time. */
  @Kernel(value = "opsmith::_rotary", backend = Cpu.class)
  static Tensor fusedRotary(Tensor input, Tensor cos, Tensor sin) {
    Tensor result = rotaryResult(input, cos, sin);
    int heads = (int) input.size(1);
    int length = (int) input.size(2);
    int width = (int) input.size(3);
    Parallel.forEach(
        result.numel() == 0 ? 0 : (int) input.size(0) * length,
        NANOS_PER_ELEMENT * heads * width,
        (from, to) -> {
          HalfRow x = new HalfRow(Scratch.LEFT, heads * width);
          HalfRow turned = new HalfRow(Scratch.RIGHT, heads * width);
          HalfRow factors = new HalfRow(Scratch.TERMS, heads * width);
          for (int i = from; i < to; i++) {
            x.loadHeads(input, i / length, i % length);
            for (int head = 0; head < heads * width; head += width) {
              for (int j = head, partner = head + width / 2; j < head + width / 2; j++, partner++) {
                turned.floats[j] = -x.floats[partner];
                turned.floats[partner] = x.floats[j];
              }
            }
            turned.times(factors.loadHeads(sin, i / length, i % length)).roundThrough(result, i);
            x.times(factors.loadHeads(cos, i / length, i % length))
                .roundThrough(result, i)
                .plus(turned)
                .store(result, i);
          }
        });
    return result;
  }

  @Kernel(value = "opsmith::_rotary", backend = Meta.class)
  static Tensor rotaryResult(Tensor input, Tensor cos, Tensor sin) {
    checkRotary(input, cos, sin);
    Storage storage =
        Outputs.allocateUncleared(input.device(), input.dtype(), input.numel()).storage();
    long row = input.size(1) * input.size(3);
    return Tensor.over(
        storage, 0, input.shape(), new long[] {input.size(2) * row, input.size(3), row, 1});
  }

  private static void checkRotary(Tensor input, Tensor cos, Tensor sin) {
    checkIsHalf(input);
    check(input.size(-1) % 2 == 0, "the heads of %s have no two halves", input);
    check(
        cos.size(0) == sin.size(0) && (cos.size(0) == 1 || cos.size(0) == input.size(0)),
        "%s and %s do not fit the batch of %s",
        cos,
        sin,
        input);
  }

  /** A program fuses these calls well enough for float32. */
  private static void checkIsHalf(Tensor input) {
    check(Precision.isHalf(input), "input is %s, and must be float16 or bfloat16", input);
  }

  private static Tensor repeatHeads(Tensor shared, Tensor query) {
    return shared
        .unsqueeze(2)
        .expand(-1, -1, query.size(1) / Math.max(1, shared.size(1)), -1, -1)
        .flatten(1, 2);
  }
}
