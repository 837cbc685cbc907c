package dev.opsmith.aten.layers;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The gradients of softmax, normalization and pooling. */
final class LayerDerivatives {
  private LayerDerivatives() {}

  @Derivative(of = "aten::softmax.int", wrt = "self", ignores = "dtype")
  static Tensor softmax(Tensor grad, Tensor result, long dim) {
    return grad.sub(grad.mul(result).sum(new long[] {dim}, true)).mul(result);
  }

  @Derivative(of = "aten::log_softmax.int", wrt = "self", ignores = "dtype")
  static Tensor logSoftmax(Tensor grad, Tensor result, long dim) {
    return grad.sub(result.exp().mul(grad.sum(new long[] {dim}, true)));
  }

  /** The statistics are computed again: saving the result would forbid an in-place activation. */
  @Derivative(of = "aten::native_layer_norm", wrt = "input")
  static Tensor layerNormInput(
      Tensor grad, Tensor input, long[] normalizedShape, @Nullable Tensor weight, double eps) {
    Normalized plain = Ops.nativeLayerNorm(input, normalizedShape, null, null, eps);
    long[] dims = LongStream.range(-normalizedShape.length, 0).toArray();
    Tensor scaled = weight == null ? grad : grad.mul(weight);
    Tensor alongOutput = plain.output().mul(scaled.mul(plain.output()).mean(dims, true));
    return scaled.sub(scaled.mean(dims, true)).sub(alongOutput).mul(plain.inverseDeviation());
  }

  @Derivative(of = "aten::native_layer_norm", wrt = "weight")
  static Tensor layerNormWeight(Tensor grad, Tensor input, long[] normalizedShape, double eps) {
    return grad.mul(Ops.layerNorm(input, normalizedShape, null, null, eps));
  }

  @Derivative(of = "aten::native_layer_norm", wrt = "bias")
  static Tensor layerNormBias(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::max_pool2d_with_indices", wrt = "self")
  static Tensor maxPool(
      Tensor grad,
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode) {
    Tensor indices =
        self.maxPool2dWithIndices(kernelSize, stride, padding, dilation, ceilMode).indices();
    return grad.newZeros(self.shape())
        .flatten(-2)
        .scatterAdd(-1, indices.flatten(-2), grad.flatten(-2))
        .view(self.shape());
  }

  @Derivative(of = "aten::avg_pool2d", wrt = "self")
  static Tensor avgPool(
      Tensor grad,
      @ShapeOnly Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    return spread(
        divisorOverride == null ? grad : grad.div(divisorOverride),
        self,
        (axis, i) -> {
          PoolingWindow window =
              PoolingWindow.of(self, axis, kernelSize, stride, padding, new long[] {1}, ceilMode);
          long length = countIncludePad ? window.paddedLength(i) : window.end(i) - window.start(i);
          return new Stretch(window.start(i), window.end(i), divisorOverride == null ? length : 1);
        });
  }

  @Derivative(of = "aten::adaptive_avg_pool2d", wrt = "self")
  static Tensor adaptiveAvgPool(Tensor grad, @ShapeOnly Tensor self, long[] outputSize) {
    return spread(
        grad,
        self,
        (axis, i) -> {
          long start = PoolingWindow.adaptiveStart(i, outputSize[axis], self.size(axis - 2));
          long end = PoolingWindow.adaptiveEnd(i, outputSize[axis], self.size(axis - 2));
          return new Stretch(start, end, end - start);
        });
  }

  /** The positions that a window covers along one axis, and what their sum is divided by. */
  private record Stretch(long start, long end, long divisor) {}

  /** An average over a box is one along each axis in turn, and each of those is a matrix. */
  private static Tensor spread(
      Tensor grad, Tensor self, BiFunction<Integer, Integer, Stretch> windows) {
    Tensor[] shares = new Tensor[2];
    for (int axis = 0; axis < 2; axis++) {
      shares[axis] = grad.newZeros(grad.size(axis - 2), self.size(axis - 2));
      for (int i = 0; i < grad.size(axis - 2); i++) {
        Stretch window = windows.apply(axis, i);
        shares[axis]
            .get(i)
            .slice(0, window.start(), window.end())
            .fill_(1.0 / (double) window.divisor());
      }
    }
    return shares[0].t().matmul(grad).matmul(shares[1]);
  }
}
