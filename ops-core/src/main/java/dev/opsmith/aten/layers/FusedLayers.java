package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.ContiguousRows;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Float32 and half layers whose composite bodies would make several passes, or results that nobody
 * wants.
 */
final class FusedLayers {
  private FusedLayers() {}

  @Kernel(value = "aten::batch_norm", backend = Cpu.class)
  static Tensor batchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      boolean training,
      double momentum,
      double eps,
      boolean cudnnEnabled) {
    if (training
        || runningMean == null
        || runningVar == null
        || input.dim() < 3
        || !ContiguousRows.suit(input, input.stride(1))) {
      return BatchNormalization.batchNorm(
          input, weight, bias, runningMean, runningVar, training, momentum, eps, cudnnEnabled);
    }
    Normalization.checkChannels(input, weight, bias, runningMean, runningVar);
    int channels = (int) input.size(1);
    int length = (int) (input.numel() / input.size(0) / channels);
    float[] means = runningMean.toFloatArray();
    float[] variances = runningVar.toFloatArray();
    float[] weights = Normalization.floatsOr(weight, channels, 1);
    float[] biases = Normalization.floatsOr(bias, channels, 0);
    return ContiguousRows.map(
        input,
        length,
        Tensor.zeros(input.dtype(), input.shape()),
        (loops, row, x, at, out, outAt) -> {
          int channel = row % channels;
          float scale = (float) (weights[channel] / Math.sqrt(variances[channel] + eps));
          loops.affine(x, at, length, means[channel], scale, biases[channel], out, outAt);
        });
  }

  @Kernel(value = "aten::rms_norm", backend = Cpu.class)
  static Tensor rmsNorm(
      Tensor input, long[] normalizedShape, @Nullable Tensor weight, @Nullable Double eps) {
    if (!ContiguousRows.suit(input, Arguments.count(normalizedShape))) {
      return NormalizationVariants.rmsNorm(input, normalizedShape, weight, eps);
    }
    Normalization.checkTail(input, normalizedShape, weight, null);
    int length = (int) Arguments.count(normalizedShape);
    double added = eps == null ? Math.ulp(1f) : eps;
    float[] weights = Normalization.floatsOr(weight, length, 1);
    // Adding a negative zero changes nothing, not even the sign of a zero.
    float[] biases = Normalization.floatsOr(null, length, -0f);
    return ContiguousRows.map(
        input,
        length,
        Tensor.zeros(input.dtype(), input.shape()),
        (loops, row, x, at, out, outAt) -> {
          float scale = (float) (1 / Math.sqrt(loops.squares(x, at, length) / length + added));
          loops.affine(x, at, 0, scale, weights, biases, out, outAt);
        });
  }

  @Kernel(value = "aten::max_pool2d", backend = Cpu.class)
  static Tensor maxPool(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode) {
    if (self.dim() < 3
        || self.dim() > 4
        || !ContiguousRows.suit(self, self.size(-2) * self.size(-1))
        || LongStream.of(dilation).anyMatch(each -> each != 1)) {
      return Pooling.maxPool(self, kernelSize, stride, padding, dilation, ceilMode);
    }
    PoolingWindow down = PoolingWindow.of(self, 0, kernelSize, stride, padding, dilation, ceilMode);
    PoolingWindow across =
        PoolingWindow.of(self, 1, kernelSize, stride, padding, dilation, ceilMode);
    Tensor result =
        Outputs.allocate(self.dtype(), Pooling.shape(self, down.count(), across.count()));
    int width = (int) across.size();
    int rows = (int) down.count();
    int[] starts =
        LongStream.range(0, across.count()).mapToInt(i -> (int) across.start(i)).toArray();
    int[] ends = LongStream.range(0, across.count()).mapToInt(i -> (int) across.end(i)).toArray();
    return ContiguousRows.map(
        self,
        (int) down.size() * width,
        result,
        (loops, plane, x, at, out, outAt) -> {
          float[] highest = new float[width];
          float[] line = new float[width];
          for (int row = 0; row < rows; row++) {
            System.arraycopy(x, at + (int) down.start(row) * width, highest, 0, width);
            for (long y = down.start(row) + 1; y < down.end(row); y++) {
              System.arraycopy(x, at + (int) y * width, line, 0, width);
              raise(highest, line);
            }
            reduce(highest, starts, ends, out, outAt + row * starts.length);
          }
        });
  }

  /** The arrays share their index, so that C2 vectorizes the loop. */
  private static void raise(float[] highest, float[] line) {
    for (int i = 0; i < highest.length; i++) {
      highest[i] = Math.max(highest[i], line[i]);
    }
  }

  private static void reduce(float[] line, int[] starts, int[] ends, float[] out, int at) {
    for (int i = 0; i < starts.length; i++) {
      float max = line[starts[i]];
      for (int x = starts[i] + 1; x < ends[i]; x++) {
        max = Math.max(max, line[x]);
      }
      out[at + i] = max;
    }
  }
}
