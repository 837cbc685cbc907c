package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A convolution of signals or images in which each output channel reads one input channel. Each
 * plane is padded and split by the strides, so that every tap is the whole plane at a fixed
 * distance.
 */
final class DepthwiseConvolution {
  /**
   * The most elements that the vector loop takes at a time. The buffers have this many to spare.
   */
  private static final int SPARE = 64;

  private static final int LARGEST_PLANE = 1 << 24;
  private static final double NANOS_PER_TERM = 0.1;

  private final Patches.Axis down;
  private final Patches.Axis across;
  private final int pitch;
  private final int phaseSize;
  private final int[] distances;

  private DepthwiseConvolution(Patches.Axis down, Patches.Axis across) {
    this.down = down;
    this.across = across;
    this.pitch = (int) phaseLength(across);
    this.phaseSize = pitch * (int) phaseLength(down);
    this.distances = new int[(int) (down.kernel() * across.kernel())];
    Arrays.setAll(
        distances,
        tap ->
            placeOf(
                tap / across.kernel() * down.dilation(),
                tap % across.kernel() * across.dilation()));
  }

  /** Fills a row-major result, or returns false for a convolution of another kind. */
  static boolean run(
      Tensor input, Tensor weight, @Nullable Tensor bias, Patches.Axis[] axes, Tensor result) {
    Patches.Axis down = axes.length == 1 ? new Patches.Axis(1, 1, 1, 0, 1, 0, false) : axes[0];
    Patches.Axis across = axes[axes.length - 1];
    double padded =
        (double) phaseLength(down)
            * (double) down.stride()
            * (double) phaseLength(across)
            * (double) across.stride();
    if (weight.size(1) != 1 || axes.length > 2 || input.size(1) == 1 || padded > LARGEST_PLANE) {
      return false;
    }
    new DepthwiseConvolution(down, across)
        .compute(
            axes.length == 1 ? input.unsqueeze(2) : input,
            weight.toFloatArray(),
            bias == null ? new float[(int) result.size(1)] : bias.toFloatArray(),
            result);
    return true;
  }

  private void compute(Tensor input, float[] weights, float[] biases, Tensor result) {
    int channels = (int) input.size(1);
    int each = biases.length / channels;
    int height = (int) down.outputSize();
    int width = (int) across.outputSize();
    int count = (height - 1) * pitch + width;
    Parallel.forEachWithScratch(
        (int) input.size(0) * channels,
        NANOS_PER_TERM * count * distances.length * each,
        () -> {
          Storage terms =
              Outputs.allocate(DType.FLOAT32, phaseSize * down.stride() * across.stride() + SPARE)
                  .storage();
          Storage sums = Outputs.allocate(DType.FLOAT32, count + SPARE).storage();
          return (first, end) -> {
            for (int plane = first; plane < end; plane++) {
              load(
                  input,
                  input.storageOffset()
                      + plane / channels * input.stride(0)
                      + plane % channels * input.stride(1),
                  terms);
              for (int output = plane * each; output < (plane + 1) * each; output++) {
                int filter = output % biases.length;
                filter(
                    terms.floats(),
                    weights,
                    filter * distances.length,
                    biases[filter],
                    sums.floats(),
                    count);
                for (int row = 0; row < height; row++) {
                  Elements.copy(
                      sums,
                      row * pitch,
                      1,
                      result.storage(),
                      (output * height + row) * width,
                      1,
                      width);
                }
              }
            }
          };
        });
  }

  /** The padding is never written, and so stays zero. */
  private void load(Tensor input, long origin, Storage terms) {
    int rowStride = (int) input.stride(2);
    int stride = (int) across.stride();
    int step = (int) (input.stride(3) * stride);
    int rows = (int) down.stride();
    boolean isStridedFloat = input.dtype() == DType.FLOAT32 && step != 1;
    for (int x = 0; x < Math.min(stride, across.size()); x++) {
      int length = (int) (across.size() - x - 1) / stride + 1;
      for (int top = 0; top < Math.min(rows, down.size()); top++) {
        int to = placeOf(top + down.padding(), x + across.padding());
        for (long y = top; y < down.size(); y += rows, to += pitch) {
          int from = (int) (origin + y * rowStride + x * input.stride(3));
          if (isStridedFloat) {
            pick(input.storage().floats(), from, step, terms.floats(), to, length);
          } else {
            Elements.copy(input.storage(), from, step, terms, to, 1, length);
          }
        }
      }
    }
  }

  /** The rows are short, so choosing a loop for each would take as long as copying it. */
  private static void pick(float[] in, int from, int step, float[] out, int to, int length) {
    for (int i = 0, at = from; i < length; i++, at += step) {
      out[to + i] = in[at];
    }
  }

  private void filter(
      float[] terms, float[] weights, int firstWeight, float bias, float[] sums, int count) {
    if (Vectors.isEnabled()) {
      Vectors.isolate(
          () ->
              VectorTaps.apply(
                  terms, distances, weights, firstWeight, bias, sums, count + SPARE - 1));
      return;
    }
    Arrays.fill(sums, bias);
    for (int tap = 0; tap < distances.length; tap++) {
      for (int i = 0; i < count; i++) {
        sums[i] = fma(terms[i + distances[tap]], weights[firstWeight + tap], sums[i]);
      }
    }
  }

  /** Takes a position in the padded plane. */
  private int placeOf(long y, long x) {
    int rows = (int) down.stride();
    int columns = (int) across.stride();
    return ((int) y % rows * columns + (int) x % columns) * phaseSize
        + (int) y / rows * pitch
        + (int) x / columns;
  }

  private static long phaseLength(Patches.Axis axis) {
    return (axis.size() + 2 * axis.padding() - 1) / axis.stride() + 1;
  }
}
