package dev.opsmith.aten.layers;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Vectors;
import java.util.function.IntSupplier;

/**
 * Max pooling of float32 images whose channels come last, with the channels across a vector's
 * lanes.
 */
public final class ChannelsLastPooling {
  private static final double NANOS_PER_TERM = 0.2;

  private ChannelsLastPooling() {}

  /** Takes and returns a contiguous tensor of shape {@code [batch, height, width, channels]}. */
  public static Tensor largest(
      Tensor images, long[] kernelSize, long[] stride, long[] padding, boolean ceilMode) {
    Tensor input = images.permute(0, 3, 1, 2);
    PoolingWindow down = PoolingWindow.of(input, 0, kernelSize, stride, padding, ceilMode);
    PoolingWindow across = PoolingWindow.of(input, 1, kernelSize, stride, padding, ceilMode);
    int height = (int) down.count();
    int width = (int) across.count();
    int channels = (int) images.size(3);
    int pitch = (int) across.size() * channels;
    Tensor result =
        Outputs.allocateUncleared(
            Device.CPU, DType.FLOAT32, images.size(0), height, width, channels);
    float[] in = images.storage().floats();
    float[] out = result.storage().floats();
    Parallel.forEachWithScratch(
        (int) images.size(0) * height,
        NANOS_PER_TERM * pitch * (double) down.kernel(),
        () -> {
          float[] highest = Scratch.TERMS.floats(pitch);
          Maximum maximum = new Maximum();
          return (from, to) -> {
            for (int line = from; line < to; line++) {
              int top = (int) down.start(line % height);
              int origin =
                  (int) (images.storageOffset() + (line / height * down.size() + top) * pitch);
              maximum.ofRuns(in, origin, (int) down.end(line % height) - top, pitch, highest, 0);
              for (int x = 0; x < width; x++) {
                maximum.ofRuns(
                    highest,
                    (int) across.start(x) * channels,
                    (int) (across.end(x) - across.start(x)),
                    channels,
                    out,
                    (line * width + x) * channels);
              }
            }
          };
        });
    return result;
  }

  /** It is called for each pixel, so it keeps its arguments in fields and allocates nothing. */
  private static final class Maximum implements IntSupplier {
    private float[] in = {};
    private float[] out = {};
    private int from;
    private int runs;
    private int length;
    private int to;

    /** Sets a run to the largest, element by element, of some runs that follow each other. */
    void ofRuns(float[] source, int origin, int count, int runLength, float[] target, int at) {
      in = source;
      from = origin;
      runs = count;
      length = runLength;
      out = target;
      to = at;
      for (int i = Vectors.isEnabled() ? Vectors.isolate(this) : 0; i < length; i++) {
        float largest = in[from + i];
        for (int run = 1; run < runs; run++) {
          largest = Math.max(largest, in[from + run * length + i]);
        }
        out[to + i] = largest;
      }
    }

    @Override
    public int getAsInt() {
      return VectorMaximum.ofRuns(in, from, runs, length, out, to);
    }
  }
}
