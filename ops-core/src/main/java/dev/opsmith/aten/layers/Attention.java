package dev.opsmith.aten.layers;

import static dev.opsmith.aten.products.BatchShapes.batchOf;
import static dev.opsmith.aten.products.BatchShapes.withMatrix;
import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Attention, as a composite. */
public final class Attention {
  /**
   * Queries are taken in blocks with about this many scores, so memory grows with the length and
   * not its square.
   */
  private static final long SCORES_PER_BLOCK = 1 << 18;

  private Attention() {}

  /**
   * Computes attention: for each query, the average of the values, weighted by the softmax of the
   * query's dot products with the keys. The formula is {@code softmax(scale * query *
   * transpose(key) + mask) * value}, with matrix products. A query whose keys are all masked gives
   * zeros.
   *
   * <p>The leading dimensions, usually {@code [batch, heads]}, are broadcast. The query, key and
   * value must have the same floating-point dtype.
   *
   * @param query the queries, of shape {@code [..., queries, features]}
   * @param key the keys, of shape {@code [..., keys, features]}
   * @param value the values, of shape {@code [..., keys, valueFeatures]}
   * @param attnMask a mask that broadcasts to {@code [..., queries, keys]}, or null for none; a
   *     bool mask is true where a query may attend to a key, and a mask in float32 or the query's
   *     dtype is added to the scores
   * @param dropoutP the probability that each attention weight is dropped; pass 0 for inference
   * @param isCausal whether query {@code i} attends only to the keys 0 to {@code i}; if it is true,
   *     the mask must be null
   * @param scale the factor by which the dot products are multiplied; null means {@code 1 /
   *     sqrt(features)}
   * @param enableGqa whether to use grouped-query attention, in which each head of the keys and
   *     values serves several consecutive heads of the queries; the heads are dimension -3
   * @return a tensor of shape {@code [..., queries, valueFeatures]}
   */
  @Op("scaled_dot_product_attention")
  @Composite
  @Tags({Tag.RANDOM, Tag.OPTIONAL_FORMULA, Tag.TRACEABLE})
  public static Tensor attention(
      Tensor query,
      Tensor key,
      Tensor value,
      @Default("None") @Nullable Tensor attnMask,
      @Default("0.0") double dropoutP,
      @Default("False") boolean isCausal,
      @KeywordOnly @Default("None") @Nullable Double scale,
      @Default("False") boolean enableGqa) {
    double factor = checkArguments(query, key, value, attnMask, isCausal, scale, enableGqa);
    if (Precision.isHalf(query)) {
      return Ops.scaledDotProductAttention(
              Precision.widen(query),
              Precision.widen(key),
              Precision.widen(value),
              Precision.widenIfGiven(attnMask),
              dropoutP,
              isCausal,
              scale,
              enableGqa)
          .to(query.dtype());
    }
    Tensor keys = key.transpose(-2, -1);
    long[] shape =
        Arguments.broadcast(
            withMatrix(batchOf(query), 1, 1),
            withMatrix(servedBatch(key, query, enableGqa), 1, keys.size(-1)));
    long most = query.device().equals(Device.META) ? Long.MAX_VALUE / 2 : SCORES_PER_BLOCK;
    long rows = Math.max(1, most / Math.max(1, Arguments.count(shape)));
    shape[shape.length - 2] = query.size(-2);
    Tensor mask = attnMask == null ? null : attnMask.expand(shape);
    List<Tensor> blocks = new ArrayList<>();
    long first = 0;
    for (Tensor queries : query.split(rows, -2)) {
      Tensor scores = product(queries, keys, enableGqa).mul(factor);
      if (mask != null) {
        scores = masked(scores, mask.narrow(-2, first, queries.size(-2)));
      } else if (isCausal) {
        scores =
            masked(
                scores,
                scores
                    .newOnes(new long[] {scores.size(-2), scores.size(-1)}, DType.BOOL)
                    .tril(first));
      }
      Tensor weights = scores.numel() == 0 ? scores : Softmax.safeSoftmax(scores, -1, null);
      Tensor kept = dropoutP == 0 ? weights : Ops.dropout(weights, dropoutP, true);
      blocks.add(product(kept, value, enableGqa));
      first += queries.size(-2);
    }
    return blocks.size() == 1 ? blocks.get(0) : Ops.cat(blocks, -2);
  }

  /** Refuses arguments that do not fit, and returns what the products are multiplied by. */
  public static double checkArguments(
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      boolean isCausal,
      @Nullable Double scale,
      boolean enableGqa) {
    for (Tensor operand : List.of(query, key, value)) {
      Arguments.anyFloating(operand);
      Arguments.sameDtype(query, operand);
      check(operand.dim() >= (enableGqa ? 3 : 2), "%s has too few dimensions", operand);
    }
    check(attnMask == null || !isCausal, "takes attn_mask or is_causal, not both");
    check(
        attnMask == null
            || List.of(DType.BOOL, DType.FLOAT32, query.dtype()).contains(attnMask.dtype()),
        "attn_mask is %s, and must be bool or like %s",
        attnMask,
        query);
    check(
        query.size(-1) == key.size(-1) && key.size(-2) == value.size(-2),
        "query %s, key %s and value %s do not fit",
        query,
        key,
        value);
    for (Tensor shared : enableGqa ? List.of(key, value) : List.<Tensor>of()) {
      check(
          shared.size(-3) > 0 && query.size(-3) % shared.size(-3) == 0,
          "the heads of %s cannot be shared among those of %s",
          shared,
          query);
    }
    return scale == null ? 1 / Math.sqrt((double) Math.max(1, query.size(-1))) : scale;
  }

  private static Tensor masked(Tensor scores, Tensor mask) {
    return mask.dtype() == DType.BOOL
        ? Ops.where(mask, scores, Tensor.number(Double.NEGATIVE_INFINITY))
        : scores.add(mask);
  }

  /** The batch shape that keys or values would have if each head of queries had its own. */
  static long[] servedBatch(Tensor shared, Tensor query, boolean enableGqa) {
    long[] batch = batchOf(shared);
    if (enableGqa) {
      batch[batch.length - 1] = query.size(-3);
    }
    return batch;
  }

  /** The heads that share a matrix become rows of one product, so that it is never copied. */
  private static Tensor product(Tensor left, Tensor shared, boolean enableGqa) {
    if (!enableGqa) {
      return left.matmul(shared);
    }
    long group = left.size(-3) / shared.size(-3);
    return left.unflatten(-3, new long[] {shared.size(-3), group})
        .flatten(-3, -2)
        .matmul(shared)
        .unflatten(-2, new long[] {group, left.size(-2)})
        .flatten(-4, -3);
  }
}
