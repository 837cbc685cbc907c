package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Epilogue;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A convolution in which each channel is filtered by itself, with the channels across a vector's
 * lanes.
 */
final class ChannelsLastDepthwise {
  private static final double NANOS_PER_TERM = 0.08;

  private final ImageGeometry geometry;
  private final Tensor images;
  private final float[] weights;
  private final int firstWeight;
  private final float[] biases;
  private final int firstBias;
  private final float[] out;
  private final int channels;

  ChannelsLastDepthwise(
      ImageGeometry geometry, Tensor images, Tensor filters, @Nullable Tensor bias, Tensor result) {
    this.geometry = geometry;
    this.images = images;
    this.channels = geometry.channels();
    this.weights = filters.storage().floats();
    this.firstWeight = (int) filters.storageOffset();
    this.biases = bias == null ? new float[channels] : bias.storage().floats();
    this.firstBias = bias == null ? 0 : (int) bias.storageOffset();
    this.out = result.storage().floats();
  }

  void run(Epilogue epilogue) {
    double terms =
        (double) geometry.across().outputs()
            * channels
            * geometry.down().kernel()
            * geometry.across().kernel();
    Parallel.forEachWithScratch(
        geometry.images() * geometry.down().outputs(),
        NANOS_PER_TERM * terms,
        () -> new Lines(epilogue.newLoop()));
  }

  /**
   * One thread's work. It keeps the last few lines of the input with their padding, and so copies
   * each only once.
   */
  private final class Lines implements Parallel.Range {
    private final ImageGeometry.Side down = geometry.down();
    private final ImageGeometry.Side across = geometry.across();
    private final int pitch = Math.multiplyExact(across.size() + 2 * across.padding(), channels);

    /** Where in the input the line in each place starts. */
    private final int[] held =
        new int[Math.min(down.size(), (down.kernel() - 1) * down.dilation() + 1)];

    private final float[] terms = Scratch.TERMS.floats(Math.multiplyExact(held.length, pitch));
    private final int[] distances = new int[down.kernel() * across.kernel()];
    private final Parallel.Range finish;
    private final IntSupplier vectorLoop =
        across.stride() == across.dilation() && across.outputs() >= 4 ? this::slide : this::apply;

    /** The taps that fall inside the image, and where the line of the result starts. */
    private int firstTap;

    private int endTap;
    private int target;

    Lines(Parallel.Range finish) {
      this.finish = finish;
      Arrays.fill(held, -1);
      for (int place = 0; place < held.length; place++) {
        Arrays.fill(terms, place * pitch, place * pitch + across.padding() * channels, 0);
        Arrays.fill(
            terms, (place + 1) * pitch - across.padding() * channels, (place + 1) * pitch, 0);
      }
    }

    @Override
    public void run(int from, int to) {
      int length = across.outputs() * channels;
      for (int line = from; line < to; line++) {
        load(line / down.outputs(), line % down.outputs());
        target = line * length;
        sumFrom(Vectors.isEnabled() ? Vectors.isolate(vectorLoop) : 0);
        finish.run(target, target + length);
      }
    }

    private void load(int image, int output) {
      firstTap = 0;
      endTap = 0;
      for (int tap = 0; tap < down.kernel(); tap++) {
        int y = down.position(output, tap);
        if (!down.contains(y)) {
          continue;
        }
        int place = y % held.length;
        int source = (int) images.storageOffset() + geometry.pixel(image, y, 0);
        if (held[place] != source) {
          held[place] = source;
          System.arraycopy(
              images.storage().floats(),
              source,
              terms,
              place * pitch + across.padding() * channels,
              across.size() * channels);
        }
        firstTap = endTap == 0 ? tap * across.kernel() : firstTap;
        endTap = (tap + 1) * across.kernel();
        for (int x = 0; x < across.kernel(); x++) {
          distances[tap * across.kernel() + x] = place * pitch + x * across.dilation() * channels;
        }
      }
    }

    private int slide() {
      return VectorChannelTaps.slide(
          terms,
          distances,
          firstTap,
          endTap,
          across.kernel(),
          across.stride() * channels,
          weights,
          firstWeight,
          biases,
          firstBias,
          out,
          target,
          across.outputs(),
          channels);
    }

    private int apply() {
      return VectorChannelTaps.apply(
          terms,
          distances,
          firstTap,
          endTap,
          across.stride() * channels,
          weights,
          firstWeight,
          biases,
          firstBias,
          out,
          target,
          across.outputs(),
          channels);
    }

    private void sumFrom(int firstChannel) {
      for (int x = 0; x < across.outputs() && firstChannel < channels; x++) {
        for (int channel = firstChannel; channel < channels; channel++) {
          float sum = biases[firstBias + channel];
          for (int tap = firstTap; tap < endTap; tap++) {
            sum =
                fma(
                    terms[distances[tap] + x * across.stride() * channels + channel],
                    weights[firstWeight + tap * channels + channel],
                    sum);
          }
          out[target + x * channels + channel] = sum;
        }
      }
    }
  }
}
