package dev.opsmith.aten.layers;

import static dev.opsmith.aten.layers.GridSampling.CUBIC_SLOPE;
import static dev.opsmith.aten.layers.GridSampling.LINEAR;
import static dev.opsmith.aten.layers.GridSampling.NEAREST;
import static dev.opsmith.aten.layers.GridSampling.REFLECTION;
import static dev.opsmith.aten.layers.GridSampling.ZEROS;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;

/**
 * The CPU's kernel of {@link GridSampling} for float32. It finds the elements and the weights of
 * some points once, and applies them to every channel. An instance is one thread's scratch memory.
 */
final class FusedGridSampling {
  private static final int POINTS = 512;
  private static final double NANOS_PER_TAP = 0.5;

  private final Tensor input;
  private final long mode;
  private final long padding;
  private final boolean alignsCorners;

  /**
   * For each tap and each point, the place in a channel, which is -1 outside it, and the weight.
   */
  private final int[][] places;

  private final float[][] weights;

  /** The same for one point along one axis. */
  private final int[] positions;

  private final float[] shares;

  private FusedGridSampling(
      Tensor input, long mode, long padding, boolean alignsCorners, int points) {
    this.input = input;
    this.mode = mode;
    this.padding = padding;
    this.alignsCorners = alignsCorners;
    this.positions = new int[mode == NEAREST ? 1 : mode == LINEAR ? 2 : 4];
    this.shares = new float[positions.length];
    this.places = new int[(int) Math.pow(positions.length, input.dim() - 2)][points];
    this.weights = new float[places.length][points];
  }

  @Kernel(value = "aten::grid_sampler", backend = Cpu.class)
  static Tensor gridSampler(
      Tensor input, Tensor grid, long interpolationMode, long paddingMode, boolean alignCorners) {
    if (input.dtype() != DType.FLOAT32 || input.numel() == 0 || grid.numel() == 0) {
      return GridSampling.gridSampler(input, grid, interpolationMode, paddingMode, alignCorners);
    }
    GridSampling.checkArguments(input, grid, interpolationMode, paddingMode);
    Tensor result =
        Outputs.allocate(
            DType.FLOAT32,
            Sizes.join(
                Arrays.copyOf(input.shape(), 2),
                Arrays.copyOfRange(grid.shape(), 1, grid.dim() - 1)));
    Tensor images = input.contiguous();
    Tensor coordinates = grid.contiguous();
    int points = (int) (result.numel() / result.size(0) / result.size(1));
    int pieces = (points - 1) / POINTS + 1;
    Parallel.forEachWithScratch(
        (int) input.size(0) * pieces,
        NANOS_PER_TAP * 4 * Math.min(points, POINTS) * (double) input.size(1),
        () -> {
          FusedGridSampling sampler =
              new FusedGridSampling(
                  images, interpolationMode, paddingMode, alignCorners, Math.min(points, POINTS));
          return (first, end) -> {
            for (int piece = first; piece < end; piece++) {
              sampler.sample(
                  coordinates,
                  piece / pieces,
                  piece % pieces * POINTS,
                  points,
                  result.storage().floats());
            }
          };
        });
    return result;
  }

  private void sample(Tensor grid, int image, int first, int points, float[] out) {
    int count = Math.min(POINTS, points - first);
    int dims = input.dim() - 2;
    for (int point = 0; point < count; point++) {
      locate(
          grid.storage().floats(),
          (int) grid.storageOffset() + (image * points + first + point) * dims,
          point);
    }
    int channels = (int) input.size(1);
    int size = (int) (input.numel() / input.size(0) / channels);
    for (int plane = image * channels; plane < (image + 1) * channels; plane++) {
      for (int tap = 0; tap < places.length; tap++) {
        add(
            input.storage().floats(),
            (int) input.storageOffset() + plane * size,
            places[tap],
            weights[tap],
            out,
            plane * points + first,
            count);
      }
    }
  }

  private static void add(
      float[] in, int from, int[] places, float[] weights, float[] out, int to, int count) {
    for (int i = 0; i < count; i++) {
      out[to + i] += (places[i] < 0 ? 0 : in[from + places[i]]) * weights[i];
    }
  }

  /**
   * Each axis splits every tap so far into several. The last is split first, so none is overwritten
   * too early.
   */
  private void locate(float[] grid, int at, int point) {
    places[0][point] = 0;
    weights[0][point] = 1;
    for (int dim = 2, taps = 1; dim < input.dim(); dim++, taps *= positions.length) {
      int size = (int) input.size(dim);
      locateAlongAxis(grid[at + input.dim() - 1 - dim], size);
      for (int tap = taps - 1; tap >= 0; tap--) {
        int place = places[tap][point];
        float weight = weights[tap][point];
        for (int i = 0; i < positions.length; i++) {
          places[tap * positions.length + i][point] =
              place < 0 || positions[i] < 0 ? -1 : place * size + positions[i];
          weights[tap * positions.length + i][point] = weight * shares[i];
        }
      }
    }
  }

  private void locateAlongAxis(float coordinate, int size) {
    float raw =
        alignsCorners
            ? (coordinate + 1) * ((float) (size - 1) / 2)
            : ((coordinate + 1) * (float) size - 1) / 2;
    if (mode == NEAREST) {
      set(0, (float) Math.rint(padded(raw, size)), 1, size);
      return;
    }
    float position = mode == LINEAR ? padded(raw, size) : raw;
    float below = (float) Math.floor(position);
    float share = position - below;
    if (mode == LINEAR) {
      set(0, below, 1 - share, size);
      set(1, below + 1, share, size);
      return;
    }
    for (int i = 0; i < positions.length; i++) {
      float x = Math.abs(share + 1 - i);
      double weight =
          i == 1 || i == 2
              ? ((CUBIC_SLOPE + 2) * x - (CUBIC_SLOPE + 3)) * x * x + 1
              : (((x - 5.0) * x + 8) * x - 4) * CUBIC_SLOPE;
      set(i, padded(below + (i - 1), size), (float) weight, size);
    }
  }

  private void set(int tap, float position, float share, int size) {
    positions[tap] = position >= 0 && position < (double) size ? (int) position : -1;
    shares[tap] = share;
  }

  private float padded(float position, int size) {
    if (padding == ZEROS) {
      return position;
    }
    float low = alignsCorners ? 0 : -0.5f;
    float span = (float) (alignsCorners ? size - 1 : size);
    float folded =
        padding == REFLECTION && span > 0
            ? span + low - Math.abs(Math.abs(position - low) % (2 * span) - span)
            : position;
    return Math.min(Math.max(folded, 0), (float) (size - 1));
  }
}
