package dev.opsmith.aten.layers;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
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
    return AveragingWindows.of(
            self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride)
        .spread(grad);
  }

  @Derivative(of = "aten::adaptive_avg_pool2d", wrt = "self")
  static Tensor adaptiveAvgPool(Tensor grad, @ShapeOnly Tensor self, long[] outputSize) {
    return AveragingWindows.adaptive(self, outputSize).spread(grad);
  }

  @Derivative(of = "aten::max_pool2d_with_indices_backward", wrt = "grad_output")
  static Tensor maxPoolBackward(Tensor grad, Tensor indices) {
    return grad.flatten(-2).gather(-1, indices.flatten(-2)).view(indices.shape());
  }

  @Derivative(of = "aten::max_pool2d_with_indices_backward", wrt = "self")
  static Tensor maxPoolBackwardSelf(Tensor grad) {
    return grad.zerosLike();
  }
}
