package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Normalized;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Rows;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Float32 kernels for {@link BatchNormalization}, one plane at a time. */
final class FusedBatchNormalization {
  private static final int FEWEST_IN_A_PLANE = 16;

  private FusedBatchNormalization() {}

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
        || !input.isContiguous()
        || !Precision.suitsFloatRows(input, input.stride(1))) {
      return BatchNormalization.batchNorm(
          input, weight, bias, runningMean, runningVar, training, momentum, eps, cudnnEnabled);
    }
    NormalizationShapes.checkChannels(input, weight, bias, runningMean, runningVar);
    int channels = (int) input.size(1);

    float[] means = runningMean.toFloatArray();
    float[] variances = runningVar.toFloatArray();
    float[] weights = Normalization.floatsOr(weight, channels, 1);
    float[] biases = Normalization.floatsOr(bias, channels, 0);
    Tensor result = Tensor.zeros(input.dtype(), input.shape());
    Rows.forEach(
        planes(input),
        List.of(input),
        List.of(result),
        (row, rows) -> {
          int channel = row % channels;
          rows[1].setAffine(
              rows[0],
              means[channel],
              weights[channel] / Math.sqrt(variances[channel] + eps),
              biases[channel]);
        });
    return result;
  }

  @Kernel(value = "aten::_native_batch_norm_legit.no_stats", backend = Cpu.class)
  static Normalized byBatch(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      boolean training,
      double momentum,
      double eps) {
    if (!training
        || input.dtype() != DType.FLOAT32
        || input.dim() < 3
        || input.numel() == 0
        || !input.isContiguous()
        || input.numel() / input.size(0) / input.size(1) < FEWEST_IN_A_PLANE) {
      return BatchNormalization.statelessBatchNorm(input, weight, bias, training, momentum, eps);
    }
    NormalizationShapes.checkChannels(input, weight, bias);
    int items = (int) input.size(0);
    int channels = (int) input.size(1);
    double[] planeMeans = new double[items * channels];
    double[] planeVariances = new double[planeMeans.length];
    Rows.forEach(
        planes(input),
        List.of(input),
        List.of(),
        (plane, rows) -> {
          Normalization.RowMoments moments = Normalization.RowMoments.of(rows[0]);
          planeMeans[plane] = moments.mean();
          planeVariances[plane] = moments.variance();
        });
    double[] means = new double[channels];
    double[] inverses = new double[channels];
    for (int channel = 0; channel < channels; channel++) {
      for (int plane = channel; plane < planeMeans.length; plane += channels) {
        means[channel] += planeMeans[plane];
      }
      means[channel] /= items;
      double variance = 0;
      for (int plane = channel; plane < planeMeans.length; plane += channels) {
        double distance = planeMeans[plane] - means[channel];
        variance += (planeVariances[plane] + distance * distance) / items;
      }
      inverses[channel] = 1 / Math.sqrt(variance + eps);
    }
    float[] weights = Normalization.floatsOr(weight, channels, 1);
    float[] biases = Normalization.floatsOr(bias, channels, 0);
    Tensor output = Outputs.allocate(DType.FLOAT32, input.shape());
    Rows.forEach(
        planes(input),
        List.of(input),
        List.of(output),
        (plane, rows) -> {
          int channel = plane % channels;
          Normalization.setNormalized(
              rows[1],
              rows[0],
              means[channel],
              weights[channel] * inverses[channel],
              biases[channel]);
        });
    return new Normalized(
        output, Tensor.wrap(means).to(DType.FLOAT32), Tensor.wrap(inverses).to(DType.FLOAT32));
  }

  private static boolean[] planes(Tensor input) {
    return Arguments.dims(input, LongStream.range(2, input.dim()).toArray());
  }
}
