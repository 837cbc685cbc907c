package dev.opsmith.aten.layers;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Normalized;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Layers for a backend that has only reductions, indexing and element-wise operators. */
final class PortableLayers {
  private PortableLayers() {}

  @Kernel(value = "aten::softmax.int", backend = Backend.class)
  static Tensor softmax(Tensor self, long dim, @Nullable DType dtype) {
    Tensor result = LayerShapes.softmax(self, dim, dtype);
    if (result.numel() == 0) {
      return result;
    }
    Tensor weights = belowLargest(self, dim, result).exp_();
    return weights.divOut(weights.sum(new long[] {dim}, true), result);
  }

  @Kernel(value = "aten::log_softmax.int", backend = Backend.class)
  static Tensor logSoftmax(Tensor self, long dim, @Nullable DType dtype) {
    Tensor result = LayerShapes.logSoftmax(self, dim, dtype);
    if (result.numel() == 0) {
      return result;
    }
    Tensor scores = belowLargest(self, dim, result);
    return scores.subOut(scores.exp().sum(new long[] {dim}, true).log(), 1, result);
  }

  @Kernel(value = "aten::native_layer_norm", backend = Backend.class)
  static Normalized layerNorm(
      Tensor input,
      long[] normalizedShape,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      double eps) {
    long[] dims = LongStream.range(-normalizedShape.length, 0).toArray();
    Tensor wide = Precision.widen(input).contiguous();
    Tensor mean = wide.sum(dims, true).div(Math.max(1, Arguments.count(normalizedShape)));
    Tensor deviations = wide.sub(mean);
    Tensor inverse = deviations.mul(deviations).mean(dims, true).add(eps).rsqrt();
    Tensor output = deviations.mul(inverse);
    output = weight == null ? output : output.mul(weight);
    output = bias == null ? output : output.add(bias);
    return NormalizationShapes.rounded(new Normalized(output, mean, inverse), input, weight, bias);
  }

  @Kernel(value = "aten::avg_pool2d", backend = Backend.class)
  static Tensor avgPool(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    return AveragingWindows.of(
            self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride)
        .average(self);
  }

  @Kernel(value = "aten::adaptive_avg_pool2d", backend = Backend.class)
  static Tensor adaptiveAvgPool(Tensor self, long[] outputSize) {
    return AveragingWindows.adaptive(self, outputSize).average(self);
  }

  /** Uses the result for its room, unless that would round to a half. */
  private static Tensor belowLargest(Tensor self, long dim, Tensor result) {
    Tensor wide = Precision.widen(self.to(result.dtype()));
    Tensor largest = wide.amax(new long[] {dim}, true);
    return Precision.isHalf(result) ? wide.sub(largest) : wide.subOut(largest, 1, result);
  }
}
