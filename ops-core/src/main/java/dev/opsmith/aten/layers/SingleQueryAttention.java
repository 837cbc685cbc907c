package dev.opsmith.aten.layers;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Dots;
import dev.opsmith.aten.floats.RowDots;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.FloatProduct;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Attention with one query for each head, as when a token is generated. Packing the keys would cost
 * more than using them, so they are read where they lie, by all the heads that share them together.
 */
final class SingleQueryAttention {
  /** So many values are widened at a time, which then stay in the first-level cache. */
  private static final int WIDENED_KEYS = 128;

  private static final double NANOS_PER_TERM = 0.1;

  private final Tensor query;
  private final Tensor key;
  private final Tensor value;
  private final @Nullable Tensor mask;
  private final float factor;
  private final Tensor result;

  /** How many heads of queries a head of keys serves. */
  private final int heads;

  private SingleQueryAttention(
      Tensor query, Tensor key, Tensor value, @Nullable Tensor mask, float factor) {
    this.query = query;
    this.key = key;
    this.value = value;
    this.mask =
        mask == null
            ? null
            : Arguments.stretch(mask, new long[] {query.size(0), query.size(1), 1, key.size(2)});
    this.factor = factor;
    this.result =
        Outputs.allocateUncleared(
            query.device(), query.dtype(), query.size(0), query.size(1), 1, value.size(3));
    this.heads = (int) (query.size(1) / key.size(1));
  }

  static boolean suits(Tensor query, Tensor key, Tensor value, boolean enableGqa) {
    return query.dim() == 4
        && key.dim() == 4
        && value.dim() == 4
        && query.size(2) == 1
        && key.size(0) == query.size(0)
        && value.size(0) == query.size(0)
        && key.size(1) == value.size(1)
        && (enableGqa || key.size(1) == query.size(1))
        && query.stride(3) == 1
        && key.stride(3) == 1
        && query.size(1) * key.size(2) <= Integer.MAX_VALUE;
  }

  static Tensor run(Tensor query, Tensor key, Tensor value, @Nullable Tensor mask, float factor) {
    SingleQueryAttention attention = new SingleQueryAttention(query, key, value, mask, factor);
    if (attention.result.numel() > 0 && !query.device().equals(Device.META)) {
      Parallel.forEach(
          (int) (key.size(0) * key.size(1)),
          NANOS_PER_TERM * attention.heads * key.size(2) * (double) (key.size(3) + value.size(3)),
          attention::attend);
    }
    return attention.result;
  }

  /** A group is one head of keys in one item of the batch. */
  private void attend(int firstGroup, int endGroup) {
    Dots dots = RowDots.of(query.storage(), key.storage(), (int) key.size(3));

    FloatProduct product = new FloatProduct();
    int width = (int) value.size(3);
    FloatMatrix sums = rowsIn(Scratch.SUMS, heads, width);
    FloatMatrix widened = rowsIn(Scratch.VALUES, WIDENED_KEYS, width);
    float[] scores = Scratch.SCORES.floats(heads * (int) key.size(2));
    Storage weights = Storage.wrap(DType.FLOAT32, scores);
    Row line = null;
    for (int group = firstGroup; group < endGroup; group++) {
      FloatMatrix seen = mask == null ? null : headsOf(mask, group);
      int length =
          seen == null
              ? (int) key.size(2)
              : AttentionWeights.seenLength(seen, heads, (int) key.size(2));
      FloatMatrix queries = headsOf(query, group);
      FloatMatrix keys = FloatMatrix.of(key, group);

      Arrays.fill(scores, 0, heads * length, 0);
      for (int head = 0; head < heads; head++) {
        dots.add(
            queries.at(head, 0), keys.offset(), keys.rowStride(), length, scores, head * length);
      }
      line = line != null && line.length() == length ? line.moveTo(0) : Row.wrap(scores, 0, length);
      AttentionWeights.normalize(seen, /* isCausal= */ false, factor, 0, heads, line);
      mixValues(
          product,
          new FloatMatrix(weights, 0, length, 1),
          FloatMatrix.of(value, group),
          widened,
          sums);
      sums.copyTo(headsOf(result, group), heads, width);
    }
  }

  private void mixValues(
      FloatProduct product,
      FloatMatrix weights,
      FloatMatrix values,
      FloatMatrix widened,
      FloatMatrix sums) {
    int length = weights.rowStride();
    int width = sums.rowStride();
    Arrays.fill(sums.storage().floats(), 0, heads * width, 0);
    for (int first = 0, count;
        (count = Math.min(WIDENED_KEYS, length - first)) > 0;
        first += count) {
      if (values.isHalf()) {
        values.fromRow(first).copyTo(widened, count, width);
      }
      product.add(
          weights.from(0, first),
          values.isHalf() ? widened : values.fromRow(first),
          sums,
          heads,
          count,
          width);
    }
  }

  /** Returns a row for each head of a group. */
  private FloatMatrix headsOf(Tensor tensor, int group) {
    return new FloatMatrix(
        tensor.storage(),
        FloatMatrix.of(tensor, group * heads).offset(),
        (int) tensor.stride(1),
        (int) tensor.stride(3));
  }

  private static FloatMatrix rowsIn(Scratch scratch, int rows, int width) {
    return new FloatMatrix(Storage.wrap(DType.FLOAT32, scratch.floats(rows * width)), 0, width, 1);
  }
}
