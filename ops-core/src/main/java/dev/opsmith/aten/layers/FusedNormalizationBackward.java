package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Name;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import dev.opsmith.result.LayerGradients;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Float32 kernels for {@link NormalizationBackward}, which read the input and the gradient from
 * memory once or twice.
 */
final class FusedNormalizationBackward {
  private static final int SHORTEST_ROW = 16;

  /**
   * The rows whose shares of the weight's gradient are added up together, whatever the number of
   * threads.
   */
  private static final int ROWS_PER_BAND = 64;

  private static final double NANOS_PER_ELEMENT = 0.7;

  private FusedNormalizationBackward() {}

  @Kernel(value = "aten::native_layer_norm_backward", backend = Cpu.class)
  static LayerGradients layerNorm(
      Tensor gradOut,
      Tensor input,
      long[] normalizedShape,
      Tensor mean,
      Tensor rstd,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      boolean[] outputMask) {
    NormalizationShapes.checkTail(input, normalizedShape, weight, bias);
    long count = Arguments.count(normalizedShape);
    if (!suits(gradOut, input, count, outputMask)
        || !areStatistics(mean, rstd, input.numel() / count)) {
      return NormalizationBackward.nativeLayerNormBackward(
          gradOut, input, normalizedShape, mean, rstd, weight, bias, outputMask);
    }
    int length = (int) count;
    float[] means = mean.toFloatArray();
    float[] inverses = rstd.toFloatArray();
    float[] weights = Normalization.floatsOr(weight, length, 1);
    Tensor grads = gradOut.contiguous();
    Tensor inputs = input.contiguous();
    Tensor ofInput =
        Outputs.allocate(DType.FLOAT32, outputMask[0] ? input.shape() : normalizedShape);
    Tensor bands = Outputs.allocate(DType.FLOAT32, (means.length - 1) / ROWS_PER_BAND + 1, length);
    Parallel.forEach(
        (int) bands.size(0),
        NANOS_PER_ELEMENT * ROWS_PER_BAND * length,
        (first, end) -> {
          Row x = rowOf(inputs, length);
          Row grad = rowOf(grads, length);
          Row out = rowOf(ofInput, length);
          Row total = rowOf(bands, length);
          Row factors = Row.wrap(weights, 0, length);
          Row plain = Row.wrap(new float[length], 0, length);
          Row scaled = Row.wrap(new float[length], 0, length);
          for (int row = first * ROWS_PER_BAND;
              row < Math.min(means.length, (long) end * ROWS_PER_BAND);
              row++) {
            plain.setAffine(
                x.moveTo((int) inputs.storageOffset() + row * length),
                means[row],
                inverses[row],
                0);
            grad.moveTo((int) grads.storageOffset() + row * length);
            if (outputMask[1]) {
              scaled.setScaled(grad, 1, plain);
              total.moveTo(row / ROWS_PER_BAND * length).setSum(total, 1, scaled);
            }
            if (outputMask[0]) {
              scaled.setScaled(grad, 1, factors);
              double shift = scaled.sum() / length;
              scaled.setSum(scaled, -scaled.dot(plain) / length, plain);
              out.moveTo(row * length).setAffine(scaled, shift, inverses[row], 0);
            }
          }
        });
    return NormalizationBackward.asked(
        outputMask,
        input,
        null,
        () -> ofInput,
        () -> bands.sum(0).view(normalizedShape),
        () -> grads.view(-1, length).sum(0).view(normalizedShape));
  }

  @Kernel(value = "aten::native_group_norm_backward", backend = Cpu.class)
  static LayerGradients groupNorm(
      Tensor gradOut,
      Tensor input,
      Tensor mean,
      Tensor rstd,
      @Nullable Tensor weight,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      boolean[] outputMask) {
    NormalizationBackward.checkGroups(input, weight, n, c, hxw, group);
    if (!suits(gradOut, input, hxw, outputMask) || !areStatistics(mean, rstd, n * group)) {
      return NormalizationBackward.nativeGroupNormBackward(
          gradOut, input, mean, rstd, weight, n, c, hxw, group, outputMask);
    }
    int perGroup = (int) (c / group);
    return byPlanes(
        gradOut,
        input,
        mean,
        rstd,
        weight,
        (int) n,
        (int) c,
        plane -> plane / perGroup,
        outputMask);
  }

  @Kernel(value = "aten::native_batch_norm_backward", backend = Cpu.class)
  static LayerGradients batchNorm(
      Tensor gradOut,
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      @Nullable Tensor saveMean,
      @Nullable Tensor saveInvstd,
      boolean train,
      double eps,
      boolean[] outputMask) {
    if (!train
        || saveMean == null
        || saveInvstd == null
        || input.dim() < 3
        || input.numel() == 0
        || !suits(gradOut, input, input.numel() / input.size(0) / input.size(1), outputMask)) {
      return NormalizationBackward.nativeBatchNormBackward(
          gradOut,
          input,
          weight,
          runningMean,
          runningVar,
          saveMean,
          saveInvstd,
          train,
          eps,
          outputMask);
    }
    NormalizationShapes.checkChannels(input, weight, saveMean, saveInvstd);
    int channels = (int) input.size(1);
    return byPlanes(
        gradOut,
        input,
        saveMean,
        saveInvstd,
        weight,
        (int) input.size(0),
        channels,
        plane -> plane % channels,
        outputMask);
  }

  /**
   * Takes two sums over each plane, which is one channel of one item. The gradient of a plane is
   * then linear in its input and in the result's gradient.
   *
   * @param setOf gives the number of the mean and the deviation that a plane was normalized with
   */
  private static LayerGradients byPlanes(
      Tensor gradOut,
      Tensor input,
      Tensor mean,
      Tensor rstd,
      @Nullable Tensor weight,
      int items,
      int channels,
      IntUnaryOperator setOf,
      boolean[] outputMask) {
    float[] means = mean.toFloatArray();
    float[] inverses = rstd.toFloatArray();
    float[] weights = Normalization.floatsOr(weight, channels, 1);
    int planes = items * channels;
    List<Tensor> operands = List.of(gradOut.reshape(planes, -1), input.reshape(planes, -1));
    boolean[] along = {false, true};
    // Until the second pass, it holds the normalized input.
    Tensor ofInput = Outputs.allocate(DType.FLOAT32, operands.get(1).shape());
    double[] sums = new double[planes];
    double[] products = new double[planes];
    Rows.forEach(
        along,
        operands,
        List.of(ofInput),
        (plane, rows) -> {
          int set = setOf.applyAsInt(plane);
          rows[2].setAffine(rows[1], means[set], inverses[set], 0);
          sums[plane] = rows[0].sum();
          products[plane] = rows[0].dot(rows[2]);
        });
    if (outputMask[0]) {
      long count = input.numel() / means.length;
      double[] shifts = new double[means.length];
      double[] slopes = new double[means.length];
      for (int plane = 0; plane < planes; plane++) {
        shifts[setOf.applyAsInt(plane)] += weights[plane % channels] * sums[plane] / (double) count;
        slopes[setOf.applyAsInt(plane)] +=
            weights[plane % channels] * products[plane] / (double) count;
      }
      Rows.forEach(
          along,
          operands.subList(0, 1),
          List.of(ofInput),
          (plane, rows) -> {
            int set = setOf.applyAsInt(plane);
            rows[1].setAffine(
                rows[1], 0, -slopes[set] * inverses[set], -shifts[set] * inverses[set]);
            rows[1].setSum(rows[1], (double) weights[plane % channels] * inverses[set], rows[0]);
          });
    }
    return NormalizationBackward.asked(
        outputMask,
        input,
        null,
        () -> ofInput.view(input.shape()),
        () -> Tensor.wrap(products, items, channels).sum(0),
        () -> Tensor.wrap(sums, items, channels).sum(0));
  }

  private static boolean suits(Tensor gradOut, Tensor input, long length, boolean[] outputMask) {
    return input.dtype() == DType.FLOAT32
        && gradOut.dtype() == DType.FLOAT32
        && input.numel() > 0
        && length >= SHORTEST_ROW
        && outputMask.length == 3
        && Arrays.equals(gradOut.shape(), input.shape());
  }

  private static boolean areStatistics(Tensor mean, Tensor rstd, long count) {
    return Stream.of(mean, rstd)
        .allMatch(each -> each.dtype() == DType.FLOAT32 && each.numel() == count);
  }

  private static Row rowOf(Tensor tensor, int length) {
    return Row.wrap(tensor.storage().floats(), 0, length);
  }
}
