package dev.opsmith.aten.layers;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.extra.OpsmithOps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gradients of softmax, normalization and pooling. */
final class LayerDerivatives {
  private LayerDerivatives() {}

  @Derivative(of = "aten::softmax.int", wrt = "self", ignores = "dtype")
  static Tensor softmax(Tensor grad, Tensor result, long dim) {
    return Ops.Internal.softmaxBackwardData(grad, result, dim, result.dtype());
  }

  @Derivative(of = "aten::log_softmax.int", wrt = "self", ignores = "dtype")
  static Tensor logSoftmax(Tensor grad, Tensor result, long dim) {
    return Ops.Internal.logSoftmaxBackwardData(grad, result, dim, result.dtype());
  }

  @Derivative(of = "aten::max_pool2d_with_indices", wrt = "self")
  static Tensor maxPool(
      Tensor grad,
      @ShapeOnly Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode,
      Tensor result1) {
    return Ops.maxPool2dWithIndicesBackward(
        grad, Sizes.standIn(self, grad), kernelSize, stride, padding, dilation, ceilMode, result1);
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
    return Ops.avgPool2dBackward(
        grad,
        Sizes.standIn(self, grad),
        kernelSize,
        stride,
        padding,
        ceilMode,
        countIncludePad,
        divisorOverride);
  }

  @Derivative(of = "aten::adaptive_avg_pool2d", wrt = "self")
  static Tensor adaptiveAvgPool(Tensor grad, @ShapeOnly Tensor self) {
    return Ops.Internal.adaptiveAvgPool2dBackward(grad, Sizes.standIn(self, grad));
  }

  /** With dropout, with grouped heads or for the mask's gradient, the body is recorded instead. */
  @Derivative(of = "aten::scaled_dot_product_attention", wrt = "query, key, value")
  static List<Tensor> attention(
      Tensor grad,
      Tensor query,
      Tensor key,
      Tensor value,
      @Nullable Tensor attnMask,
      boolean isCausal,
      @Nullable Double scale) {
    return OpsmithOps.Internal.attentionBackward(
        grad, query, key, value, attnMask, isCausal, scale);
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
