package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Meta;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.products.BatchShapes;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.FloatProduct;
import dev.opsmith.aten.products.PackedMatrix;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Float32 or half attention on the CPU, a few queries at a time, so that their scores stay in the
 * cache.
 */
final class FusedAttention {
  private static final int MOST_SCORES = 1 << 15;
  private static final int FEWEST_QUERIES = 30;
  private static final double NANOS_PER_TERM = 0.05;

  private final Tensor queries;
  private final Tensor keys;
  private final Tensor values;
  private final @Nullable Tensor mask;
  private final boolean isCausal;
  private final float factor;
  private final Tensor result;

  private FusedAttention(
      long[] batch,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor mask,
      boolean isCausal,
      double factor,
      boolean enableGqa) {
    this.queries = stretched(query, batch, query.size(-2), query.size(-1));
    this.keys = shared(key, batch, enableGqa);
    this.values = shared(value, batch, enableGqa);
    this.mask = mask == null ? null : stretched(mask, batch, query.size(-2), key.size(-2));
    this.isCausal = isCausal;
    this.factor = (float) factor;
    Tensor room =
        Outputs.allocateOn(
            query.device(),
            query.dtype(),
            BatchShapes.withMatrix(batch, query.size(-2), value.size(-1)));
    // As in PyTorch, heads that were split off a row come back as one, with no copy.
    long[] strides = Outputs.stridesLike(queries);
    boolean keepsOrder = query.size(-1) == value.size(-1) && strides[strides.length - 1] == 1;
    this.result = keepsOrder ? Tensor.over(room.storage(), 0, room.shape(), strides) : room;
  }

  @Kernel(value = "aten::scaled_dot_product_attention", backend = Cpu.class)
  static Tensor attention(
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      double dropoutP,
      boolean isCausal,
      @Nullable Double scale,
      boolean enableGqa) {
    double factor =
        Attention.checkArguments(query, key, value, attnMask, isCausal, scale, enableGqa);
    if (dropoutP != 0
        || query.dtype().computeType() != DType.FLOAT32
        || key.numel() == 0
        || key.numel() > Integer.MAX_VALUE) {
      return Attention.attention(query, key, value, attnMask, dropoutP, isCausal, scale, enableGqa);
    }
    if (!isCausal && SingleQueryAttention.suits(query, key, value, enableGqa)) {
      return SingleQueryAttention.run(query, key, value, attnMask, (float) factor);
    }
    long[] batch =
        Arguments.broadcast(
            Arguments.broadcast(
                BatchShapes.batchOf(query), Attention.servedBatch(key, query, enableGqa)),
            Attention.servedBatch(value, query, enableGqa));

    return new FusedAttention(batch, query, key, value, attnMask, isCausal, factor, enableGqa)
        .run();
  }

  /** Takes the CPU's route up to the arithmetic, since the result's strides depend on the route. */
  @Kernel(value = "aten::scaled_dot_product_attention", backend = Meta.class)
  static Tensor attentionOnMeta(
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      double dropoutP,
      boolean isCausal,
      @Nullable Double scale,
      boolean enableGqa) {
    return attention(query, key, value, attnMask, dropoutP, isCausal, scale, enableGqa);
  }

  private Tensor run() {
    if (result.numel() == 0 || result.device().equals(Device.META)) {
      return result;
    }
    int rows = (int) result.size(-2);
    int length = (int) keys.size(-2);
    int height =
        Math.min(rows, Math.max(length > MOST_SCORES ? 1 : FEWEST_QUERIES, MOST_SCORES / length));
    int down = (rows - 1) / height + 1;
    Parallel.forEachWithScratch(
        (int) (result.numel() / rows / result.size(-1)) * down,
        NANOS_PER_TERM * height * length * (double) (keys.size(-1) + values.size(-1)),
        () -> {
          FloatProduct product = new FloatProduct();

          Storage scores = Storage.wrap(DType.FLOAT32, Scratch.SCORES.floats(height * length));
          return (from, to) -> {
            for (int i = from; i < to; ) {
              int matrix = i / down;
              int end = Math.min(to, (matrix + 1) * down);
              boolean isShared = end - i > 1;
              PackedMatrix ownKeys =
                  new PackedMatrix(
                      serving(keys, matrix).transposed(),
                      (int) keys.size(-1),
                      length,
                      isShared ? Scratch.KEYS : null);
              PackedMatrix ownValues =
                  new PackedMatrix(
                      serving(values, matrix),
                      length,
                      (int) values.size(-1),
                      isShared ? Scratch.VALUES : null);
              for (; i < end; i++) {
                int first = i % down * height;
                attend(
                    product,
                    scores,
                    ownKeys,
                    ownValues,
                    matrix,
                    first,
                    Math.min(height, rows - first));
              }
            }
          };
        });
    return result;
  }

  private void attend(
      FloatProduct product,
      Storage scratch,
      PackedMatrix ownKeys,
      PackedMatrix ownValues,
      int matrix,
      int first,
      int rows) {
    int all = (int) keys.size(-2);
    int length =
        isCausal
            ? Math.min(all, first + rows)
            : mask == null
                ? all
                : AttentionWeights.seenLength(
                    FloatMatrix.of(mask, matrix).fromRow(first), rows, all);
    FloatMatrix weights =
        AttentionWeights.compute(
            product,
            FloatMatrix.of(queries, matrix),
            ownKeys,
            (int) keys.size(-1),
            mask == null ? null : FloatMatrix.of(mask, matrix),
            isCausal,
            factor,
            first,
            rows,
            length,
            scratch);
    product.add(
        weights,
        ownValues,
        FloatMatrix.of(result, matrix).fromRow(first),
        rows,
        length,
        (int) values.size(-1));
  }

  /** Returns the matrix of keys or of values that serves a matrix of queries. */
  private FloatMatrix serving(Tensor shared, int matrix) {
    return FloatMatrix.of(
        shared, shared.dim() < 3 ? 0 : matrix / (int) (queries.size(-3) / shared.size(-3)));
  }

  /** Stretches keys or values over the batch, except over the heads that they are shared among. */
  private static Tensor shared(Tensor operand, long[] batch, boolean enableGqa) {
    long[] own = batch.clone();
    if (enableGqa) {
      own[own.length - 1] = operand.size(-3);
    }
    return stretched(operand, own, operand.size(-2), operand.size(-1));
  }

  private static Tensor stretched(Tensor operand, long[] batch, long rows, long columns) {
    return Arguments.stretch(operand, BatchShapes.withMatrix(batch, rows, columns));
  }
}
