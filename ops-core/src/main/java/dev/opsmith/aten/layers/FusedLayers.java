package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Normalized;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Name;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Float32 and half layers whose composite bodies would make several passes, or results that nobody
 * wants.
 */
final class FusedLayers {
  private static final int FEWEST_IN_A_PLANE = 32;
  private static final int SHORTEST_FOR_SPANS = 256;

  private FusedLayers() {}

  @Kernel(value = "aten::rms_norm", backend = Cpu.class)
  static Tensor rmsNorm(
      Tensor input, long[] normalizedShape, @Nullable Tensor weight, @Nullable Double eps) {
    if (!Precision.suitsFloatRows(input, Arguments.count(normalizedShape))) {
      return NormalizationVariants.rmsNorm(input, normalizedShape, weight, eps);
    }
    Tensor result = rmsNormShape(input, normalizedShape, weight, eps);
    int length = (int) Arguments.count(normalizedShape);
    double added = eps == null ? Math.ulp(1f) : eps;
    Row weights = Row.wrap(Normalization.floatsOr(weight, length, 1), 0, length);
    Rows.forEach(
        last(input, normalizedShape.length),
        List.of(input),
        List.of(result),
        (row, rows) ->
            rows[1].setScaled(
                rows[0], 1 / Math.sqrt(rows[0].sumOfSquares() / length + added), weights));
    return result;
  }

  @Kernel(value = "aten::rms_norm", backend = Meta.class)
  static Tensor rmsNormShape(
      Tensor input, long[] normalizedShape, @Nullable Tensor weight, @Nullable Double eps) {
    if (!Precision.suitsFloatRows(input, Arguments.count(normalizedShape))) {
      // The CPU runs the composite too, whose result keeps the input's order in storage.
      return NormalizationVariants.rmsNorm(input, normalizedShape, weight, eps);
    }
    NormalizationShapes.checkTail(input, normalizedShape, weight, null);
    return Outputs.allocateOn(input.device(), input.dtype(), input.shape());
  }

  @Kernel(value = "aten::max_pool2d", backend = Cpu.class)
  static Tensor maxPool(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode) {
    Tensor result = LayerShapes.maxPool(self, kernelSize, stride, padding, dilation, ceilMode);
    if (!Precision.suitsFloatRows(self, self.size(-2) * self.size(-1))
        || LongStream.of(dilation).anyMatch(each -> each != 1)) {
      return Pooling.maxPool(self, kernelSize, stride, padding, dilation, ceilMode);
    }
    PoolingWindow down = PoolingWindow.of(self, 0, kernelSize, stride, padding, dilation, ceilMode);
    PoolingWindow across =
        PoolingWindow.of(self, 1, kernelSize, stride, padding, dilation, ceilMode);

    int width = (int) across.size();
    int rows = (int) down.count();
    int[] starts =
        LongStream.range(0, across.count()).mapToInt(i -> (int) across.start(i)).toArray();
    int[] ends = LongStream.range(0, across.count()).mapToInt(i -> (int) across.end(i)).toArray();
    Rows.forEach(
        last(self, 2),
        List.of(self),
        List.of(result),
        (number, planes) -> {
          float[] x = planes[0].floats();
          int at = planes[0].offset();
          float[] highest = new float[width];
          float[] line = new float[width];
          for (int row = 0; row < rows; row++) {
            System.arraycopy(x, at + (int) down.start(row) * width, highest, 0, width);
            for (long y = down.start(row) + 1; y < down.end(row); y++) {
              System.arraycopy(x, at + (int) y * width, line, 0, width);
              raise(highest, line);
            }
            reduce(
                highest,
                line,
                starts,
                ends,
                planes[1].floats(),
                planes[1].offset() + row * starts.length);
          }
        });
    return result;
  }

  @Kernel(value = "aten::native_group_norm", backend = Cpu.class)
  static Normalized groupNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      double eps) {
    if (input.dtype() != DType.FLOAT32
        || !input.isContiguous()
        || hxw < FEWEST_IN_A_PLANE
        || input.numel() == 0) {
      return Normalization.nativeGroupNorm(input, weight, bias, n, c, hxw, group, eps);
    }
    Normalization.checkGroups(input, weight, bias, n, c, hxw, group);
    int perGroup = (int) (c / group);
    int plane = (int) hxw;
    float[] weights = Normalization.floatsOr(weight, (int) c, 1);
    float[] biases = Normalization.floatsOr(bias, (int) c, 0);
    float[] means = new float[(int) (n * group)];
    float[] inverses = new float[means.length];
    Tensor output = Outputs.allocate(DType.FLOAT32, input.shape());
    Rows.forEach(
        new boolean[] {false, true},
        List.of(input.view(means.length, -1)),
        List.of(output.view(means.length, -1)),
        (number, rows) -> {
          Normalization.RowMoments moments = Normalization.RowMoments.of(rows[0]);
          double mean = moments.mean();
          double inverse = 1 / Math.sqrt(moments.variance() + eps);
          means[number] = (float) mean;
          inverses[number] = (float) inverse;
          Row x = Row.wrap(rows[0].floats(), rows[0].offset(), plane);
          Row out = Row.wrap(rows[1].floats(), rows[1].offset(), plane);
          for (int i = 0; i < perGroup; i++) {
            int channel = (number * perGroup + i) % weights.length;
            Normalization.setNormalized(
                out.moveTo(rows[1].offset() + i * plane),
                x.moveTo(rows[0].offset() + i * plane),
                mean,
                weights[channel] * inverse,
                biases[channel]);
          }
        });
    return new Normalized(output, Tensor.wrap(means, n, group), Tensor.wrap(inverses, n, group));
  }

  /** Returns, for each dimension, whether it is one of the last few. */
  private static boolean[] last(Tensor tensor, int count) {
    boolean[] along = new boolean[tensor.dim()];
    Arrays.fill(along, along.length - count, along.length, true);
    return along;
  }

  /** The arrays share their index, so that C2 vectorizes the loop. */
  private static void raise(float[] highest, float[] line) {
    for (int i = 0; i < highest.length; i++) {
      highest[i] = Math.max(highest[i], line[i]);
    }
  }

  /** Takes the largest element of each window. It overwrites both arrays of the line's length. */
  private static void reduce(
      float[] line, float[] scratch, int[] starts, int[] ends, float[] out, int at) {
    // In a long line, each element first becomes the largest of those in a span from it on.
    int span = 1;
    int shortest = Math.min(ends[0] - starts[0], ends[ends.length - 1] - starts[ends.length - 1]);
    for (; line.length >= SHORTEST_FOR_SPANS && 2 * span <= shortest; span *= 2) {
      System.arraycopy(line, span, scratch, 0, line.length - span);
      raise(line, scratch);
    }
    for (int i = 0; i < starts.length; i++) {
      float max = line[ends[i] - span];
      for (int x = starts[i]; x < ends[i] - span; x += span) {
        max = Math.max(max, line[x]);
      }
      out[at + i] = max;
    }
  }
}
