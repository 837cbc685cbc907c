package dev.opsmith.aten.layers;

import static dev.opsmith.aten.products.Batches.batchOf;
import static dev.opsmith.aten.products.Batches.withMatrix;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Attention on the CPU, one query at a time, so that no matrix of scores is ever stored. */
final class FusedAttention {
  private static final String OP = "aten::scaled_dot_product_attention";

  private final Tensor queries;
  private final Tensor keys;
  private final Tensor values;
  private final @Nullable Tensor mask;
  private final boolean isCausal;
  private final double factor;

  private FusedAttention(
      long[] batch,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor mask,
      boolean isCausal,
      double factor) {
    this.queries = stretched(query, batch, query.size(-2), query.size(-1));
    this.keys = stretched(key, batch, key.size(-2), key.size(-1));
    this.values = stretched(value, batch, value.size(-2), value.size(-1));
    this.mask = mask == null ? null : stretched(mask, batch, query.size(-2), key.size(-2));
    this.isCausal = isCausal;
    this.factor = factor;
  }

  @Kernel(value = OP, backend = Cpu.class)
  static Tensor attention(
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      double dropoutP,
      boolean isCausal,
      @Nullable Double scale,
      boolean enableGqa) {
    double factor = Attention.check(query, key, value, attnMask, isCausal, scale, enableGqa);
    if (dropoutP != 0) {
      return Attention.attention(query, key, value, attnMask, dropoutP, isCausal, scale, enableGqa);
    }
    Tensor keys = enableGqa ? Attention.forEachHead(OP, key, query) : key;
    Tensor values = enableGqa ? Attention.forEachHead(OP, value, query) : value;
    long[] batch =
        Arguments.broadcast(
            OP, Arguments.broadcast(OP, batchOf(query), batchOf(keys)), batchOf(values));
    FusedAttention attention =
        new FusedAttention(batch, query, keys, values, attnMask, isCausal, factor);
    Tensor result =
        Outputs.allocate(OP, query.dtype(), withMatrix(batch, query.size(-2), value.size(-1)));
    int width = (int) value.size(-1);
    Parallel.forEach(
        (int) (result.numel() / Math.max(1, width)),
        (double) key.size(-2) * (double) (key.size(-1) + width),
        (from, to) -> {
          double[] scores = new double[Math.toIntExact(key.size(-2))];
          double[] sums = new double[width];
          for (int row = from; row < to; row++) {
            attention.average(row, scores, attention.score(row, scores), sums);
            for (int i = 0; i < width; i++) {
              result.storage().setDouble(row * width + i, sums[i]);
            }
          }
        });
    return result;
  }

  /** Fills in a query's scores, and returns the largest. */
  private double score(int row, double[] scores) {
    long position = row % queries.size(-2);
    int query = start(queries, row) + (int) (position * queries.stride(-2));
    int firstKey = start(keys, row);
    int firstMask = mask == null ? 0 : start(mask, row) + (int) (position * mask.stride(-2));
    int depth = (int) queries.size(-1);
    int queryStep = (int) queries.stride(-1);
    int keyStep = (int) keys.stride(-1);
    double largest = Double.NEGATIVE_INFINITY;
    for (int j = 0; j < scores.length; j++) {
      double added =
          mask == null ? 0 : mask.storage().getDouble(firstMask + (int) (j * mask.stride(-1)));
      boolean isBool = mask != null && mask.dtype() == DType.BOOL;
      if ((isCausal && j > position) || (isBool && added == 0)) {
        scores[j] = Double.NEGATIVE_INFINITY;
        continue;
      }
      int key = firstKey + (int) (j * keys.stride(-2));
      double product = 0;
      for (int i = 0; i < depth; i++) {
        product +=
            queries.storage().getDouble(query + i * queryStep)
                * keys.storage().getDouble(key + i * keyStep);
      }
      scores[j] = product * factor + (isBool ? 0 : added);
      largest = Math.max(largest, scores[j]);
    }
    return largest;
  }

  private void average(int row, double[] scores, double largest, double[] sums) {
    Arrays.fill(sums, 0);
    if (largest == Double.NEGATIVE_INFINITY) {
      return;
    }
    int first = start(values, row);
    int step = (int) values.stride(-1);
    double total = 0;
    for (int j = 0; j < scores.length; j++) {
      double weight = Math.exp(scores[j] - largest);
      int value = first + (int) (j * values.stride(-2));
      total += weight;
      for (int i = 0; i < sums.length; i++) {
        sums[i] += weight * values.storage().getDouble(value + i * step);
      }
    }
    for (int i = 0; i < sums.length; i++) {
      sums[i] /= total;
    }
  }

  /** Where the matrix that a row of the result belongs to starts in an operand. */
  private int start(Tensor operand, int row) {
    long offset = operand.storageOffset();
    long rest = row / queries.size(-2);
    for (int dim = operand.dim() - 3; dim >= 0; dim--) {
      offset += rest % operand.size(dim) * operand.stride(dim);
      rest /= operand.size(dim);
    }
    return (int) offset;
  }

  private static Tensor stretched(Tensor operand, long[] batch, long rows, long columns) {
    return Arguments.stretch(OP, operand, withMatrix(batch, rows, columns));
  }
}
