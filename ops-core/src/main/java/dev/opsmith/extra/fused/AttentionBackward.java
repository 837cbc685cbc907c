package dev.opsmith.extra.fused;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.layers.Attention;
import dev.opsmith.aten.layers.AttentionWeights;
import dev.opsmith.aten.products.BatchShapes;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.FloatProduct;
import dev.opsmith.aten.products.PackedMatrix;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of attention. It computes the weights again, so the forward pass need not keep a
 * number for each query and key.
 */
public final class AttentionBackward {
  private static final int MOST_SCORES = 1 << 15;
  private static final int FEWEST_QUERIES = 60;
  private static final double NANOS_PER_TERM = 0.12;

  private AttentionBackward() {}

  /**
   * Computes the gradients of the query, the key and the value of {@code
   * scaled_dot_product_attention} without dropout. It computes the attention weights again, so the
   * forward pass need not keep them.
   *
   * @param gradOutput the gradient of the attention's result, of shape {@code [..., queries,
   *     valueFeatures]}
   * @param query the queries, of shape {@code [..., queries, features]}
   * @param key the keys, of shape {@code [..., keys, features]}
   * @param value the values, of shape {@code [..., keys, valueFeatures]}
   * @param attnMask the mask of the forward call, which broadcasts to {@code [..., queries, keys]},
   *     or null for none; a bool mask is true where a query may attend to a key, and any other is
   *     added to the scores
   * @param isCausal whether query {@code i} attends only to the keys 0 to {@code i}; if it is true,
   *     the mask must be null
   * @param scale the factor by which the dot products are multiplied; null means {@code 1 /
   *     sqrt(features)}
   * @return the three gradients in that order, each with the last two sizes of its argument and the
   *     leading dimensions of {@code gradOutput}; they are not summed over dimensions that were
   *     broadcast
   */
  @Op("_attention_backward")
  @Composite
  public static List<Tensor> attentionBackward(
      Tensor gradOutput,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      boolean isCausal,
      @Nullable Double scale) {
    double factor = checkArguments(gradOutput, query, key, value, attnMask, isCausal, scale);
    Tensor grad = Precision.widen(gradOutput);
    Tensor queries = Precision.widen(query);
    Tensor keys = Precision.widen(key);
    Tensor scores = queries.matmul(keys.mT()).mul(factor);
    Tensor mask =
        isCausal
            ? scores.newOnes(new long[] {query.size(-2), key.size(-2)}, DType.BOOL).tril()
            : attnMask;
    if (mask != null) {
      scores =
          mask.dtype() == DType.BOOL
              ? Ops.where(mask, scores, Tensor.number(Double.NEGATIVE_INFINITY))
              : scores.add(mask);
    }
    Tensor weights = scores.numel() == 0 ? scores : Ops.Internal.safeSoftmax(scores, -1);
    Tensor ofWeights = grad.matmul(Precision.widen(value).mT());
    Tensor ofScores =
        ofWeights.sub(ofWeights.mul(weights).sum(new long[] {-1}, true)).mul(weights).mul(factor);
    return Stream.of(
            ofScores.matmul(keys),
            queries.mT().matmul(ofScores).mT(),
            grad.mT().matmul(weights).mT())
        .map(each -> each.to(query.dtype()))
        .toList();
  }

  @Kernel(value = "opsmith::_attention_backward", backend = Cpu.class)
  static List<Tensor> fused(
      Tensor gradOutput,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      boolean isCausal,
      @Nullable Double scale) {
    double factor = checkArguments(gradOutput, query, key, value, attnMask, isCausal, scale);
    if (query.dtype() != DType.FLOAT32
        || gradOutput.numel() == 0
        || key.numel() == 0
        || key.numel() > Integer.MAX_VALUE) {
      return attentionBackward(gradOutput, query, key, value, attnMask, isCausal, scale);
    }
    return new Pass(gradOutput, query, key, value, attnMask, isCausal, (float) factor).run();
  }

  private static double checkArguments(
      Tensor grad,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor mask,
      boolean isCausal,
      @Nullable Double scale) {
    double factor = Attention.checkArguments(query, key, value, mask, isCausal, scale, false);
    Arguments.sameDtype(query, grad);
    long[] batch =
        Stream.of(query, key, value)
            .map(BatchShapes::batchOf)
            .reduce(Arguments::broadcast)
            .orElseThrow();
    long[] shape = BatchShapes.withMatrix(batch, query.size(-2), value.size(-1));
    check(
        Arrays.equals(grad.shape(), shape),
        "the gradient is %s, but the result has shape %s",
        grad,
        shape);
    if (mask != null) {
      Arguments.stretch(mask, BatchShapes.withMatrix(batch, query.size(-2), key.size(-2)));
    }
    return factor;
  }

  /**
   * One call of the kernel. The gradients of the keys and values are summed transposed, so that
   * only small matrices have to be.
   */
  private static final class Pass {
    private final Tensor grad;
    private final Tensor queries;
    private final Tensor keys;
    private final Tensor values;
    private final @Nullable Tensor mask;
    private final boolean isCausal;
    private final float factor;
    private final Tensor ofQueries;
    private final Tensor ofKeys;
    private final Tensor ofValues;

    Pass(
        Tensor grad,
        Tensor query,
        Tensor key,
        Tensor value,
        @Nullable Tensor mask,
        boolean isCausal,
        float factor) {
      long[] batch = BatchShapes.batchOf(grad);
      this.grad = grad.stride(-1) == 1 ? grad : grad.contiguous();
      this.queries =
          Arguments.stretch(query, BatchShapes.withMatrix(batch, query.size(-2), query.size(-1)));
      this.keys = Arguments.stretch(key, BatchShapes.withMatrix(batch, key.size(-2), key.size(-1)));
      this.values =
          Arguments.stretch(value, BatchShapes.withMatrix(batch, value.size(-2), value.size(-1)));
      this.mask =
          mask == null
              ? null
              : Arguments.stretch(
                  mask, BatchShapes.withMatrix(batch, query.size(-2), key.size(-2)));
      this.isCausal = isCausal;
      this.factor = factor;
      this.ofQueries = Outputs.allocate(DType.FLOAT32, queries.shape());
      this.ofKeys = Outputs.allocate(DType.FLOAT32, keys.mT().shape());
      this.ofValues = Outputs.allocate(DType.FLOAT32, values.mT().shape());
    }

    List<Tensor> run() {
      int rows = (int) grad.size(-2);
      int length = (int) keys.size(-2);
      int height =
          Math.min(rows, Math.max(length > MOST_SCORES ? 1 : FEWEST_QUERIES, MOST_SCORES / length));
      Parallel.forEachWithScratch(
          (int) (grad.numel() / rows / grad.size(-1)),
          NANOS_PER_TERM * rows * length * (double) (keys.size(-1) + values.size(-1)),
          () -> {
            FloatProduct product = new FloatProduct();
            Storage weights = Tensor.zeros(DType.FLOAT32, height, length).storage();
            Storage ofScores = Tensor.zeros(DType.FLOAT32, height, length).storage();
            return (from, to) -> {
              for (int matrix = from; matrix < to; matrix++) {
                for (int first = 0; first < rows; first += height) {
                  add(product, weights, ofScores, matrix, first, Math.min(height, rows - first));
                }
              }
            };
          });
      return List.of(ofQueries, ofKeys.mT(), ofValues.mT());
    }

    /** Adds the share of a few queries. */
    private void add(
        FloatProduct product,
        Storage forWeights,
        Storage forScores,
        int matrix,
        int first,
        int rows) {
      int length = (int) Math.min(keys.size(-2), isCausal ? first + rows : Long.MAX_VALUE);
      int width = (int) keys.size(-1);
      int valueWidth = (int) values.size(-1);
      FloatMatrix own = FloatMatrix.of(queries, matrix);
      FloatMatrix incoming = FloatMatrix.of(grad, matrix).fromRow(first);
      FloatMatrix weights =
          AttentionWeights.compute(
              product,
              own,
              new PackedMatrix(
                  FloatMatrix.of(keys, matrix).transposed(), width, (int) keys.size(-2), null),
              width,
              mask == null ? null : FloatMatrix.of(mask, matrix),
              isCausal,
              factor,
              first,
              rows,
              length,
              forWeights);
      product.add(
          incoming.transposed(),
          weights,
          FloatMatrix.of(ofValues, matrix),
          valueWidth,
          rows,
          length);

      FloatMatrix ofScores = new FloatMatrix(forScores, 0, length, 1);
      Arrays.fill(forScores.floats(), 0, rows * length, 0);
      product.add(
          incoming,
          FloatMatrix.of(values, matrix).transposed(),
          ofScores,
          rows,
          valueWidth,
          length);
      Row shares = Row.wrap(forWeights.floats(), 0, length);
      Row line = Row.wrap(forScores.floats(), 0, length);
      for (int at = 0; at < rows * length; at += length) {
        line.moveTo(at).setAffine(line, line.dot(shares.moveTo(at)), 1, 0);
        line.setScaled(line, factor, shares);
      }
      product.add(
          ofScores,
          FloatMatrix.of(keys, matrix),
          FloatMatrix.of(ofQueries, matrix).fromRow(first),
          rows,
          length,
          width);
      product.add(
          own.fromRow(first).transposed(),
          ofScores,
          FloatMatrix.of(ofKeys, matrix),
          width,
          rows,
          length);
    }
  }
}
