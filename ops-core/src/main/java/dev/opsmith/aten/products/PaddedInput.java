package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A convolution's input, padded once and dealt into a grid for each phase of the stride. What one
 * weight multiplies, at all positions, is then a single stretch of that copy, if the result is
 * taken to have a grid's line length. The few columns that this adds to each line are thrown away.
 */
final class PaddedInput {
  /** If the grids are larger than the result by more than this, gathering is the cheaper. */
  private static final int MOST_WASTE = 4;

  private final Tensor input;
  private final Patches.Axis[] axes;
  private final long[] outputSizes;
  private final long[] gridSizes;

  /** For each axis, the remainders that its taps leave when divided by the stride. */
  private final long[][] phases;

  PaddedInput(Tensor input, Patches.Axis[] axes) {
    this.input = input;
    this.axes = axes;
    this.outputSizes = Stream.of(axes).mapToLong(Patches.Axis::outputSize).toArray();
    this.gridSizes =
        Stream.of(axes)
            .mapToLong(
                axis -> axis.outputSize() + (axis.kernel() - 1) * axis.dilation() / axis.stride())
            .toArray();
    this.phases =
        Stream.of(axes)
            .map(
                axis ->
                    LongStream.range(0, axis.kernel())
                        .map(tap -> tap * axis.dilation() % axis.stride())
                        .distinct()
                        .sorted()
                        .toArray())
            .toArray(long[][]::new);
  }

  /** The other methods may overflow unless this is true. */
  boolean areWorthMaking() {
    return volume(gridSizes) <= MOST_WASTE * volume(outputSizes) && size() <= 1 << 30;
  }

  /** The elements of one channel of one image. */
  int perChannel() {
    return phaseStride(0) * phases[0].length;
  }

  /** How long a weight's stretch is. */
  int columns() {
    int columns = 1;
    for (int dim = 0; dim < axes.length; dim++) {
      columns += (int) (outputSizes[dim] - 1) * gridStride(dim);
    }
    return columns;
  }

  float[] make() {
    // The last tile reads a little past the last grid.
    Storage padded = Tensor.zeros(DType.FLOAT32, (long) size() + OperandBlock.PANEL).storage();
    deal(input, padded, 0, 0);
    return padded.floats();
  }

  /** Where the stretch of each of a filter's weights starts, a block of them in each array. */
  int[][] termOffsets(int depth) {
    int[] taps = {0};
    for (int dim = 0; dim < axes.length; dim++) {
      int[] outer = taps;
      int kernel = (int) axes[dim].kernel();
      taps = new int[outer.length * kernel];
      for (int i = 0; i < taps.length; i++) {
        long reach = i % kernel * axes[dim].dilation();
        int phase = Arrays.binarySearch(phases[dim], reach % axes[dim].stride());
        taps[i] =
            outer[i / kernel]
                + phase * phaseStride(dim)
                + (int) (reach / axes[dim].stride()) * gridStride(dim);
      }
    }
    int[][] blocks = new int[(depth - 1) / OperandBlock.DEPTH + 1][];
    for (int term = 0; term < depth; term++) {
      if (term % OperandBlock.DEPTH == 0) {
        blocks[term / OperandBlock.DEPTH] = new int[Math.min(OperandBlock.DEPTH, depth - term)];
      }
      blocks[term / OperandBlock.DEPTH][term % OperandBlock.DEPTH] =
          term / taps.length * perChannel() + taps[term % taps.length];
    }
    return blocks;
  }

  /**
   * For each stretch of some columns that is in the result: its start, its place, and its length.
   */
  int[] stretches(int firstColumn, int width) {
    int last = axes.length - 1;
    int pitch = (int) gridSizes[last];
    IntStream.Builder stretches = IntStream.builder();
    for (int line = firstColumn / pitch; line * pitch < firstColumn + width; line++) {
      int from = Math.max(firstColumn, line * pitch);
      int length = Math.min(firstColumn + width, line * pitch + (int) outputSizes[last]) - from;
      int place = from - line * pitch;
      for (int dim = last - 1, rest = line, step = (int) outputSizes[last]; dim >= 0; dim--) {
        int position = rest % (int) gridSizes[dim];
        length = position < outputSizes[dim] ? length : 0;
        place += position * step;
        step *= (int) outputSizes[dim];
        rest /= (int) gridSizes[dim];
      }
      if (length > 0) {
        stretches.add(from - firstColumn).add(place).add(length);
      }
    }
    return stretches.build().toArray();
  }

  /** Copies the input into the grid of each phase, from this dimension on. */
  private void deal(Tensor source, Storage padded, int dim, int offset) {
    if (dim == axes.length) {
      long[] strides =
          IntStream.range(-2, dim)
              .mapToLong(
                  each ->
                      each >= 0
                          ? gridStride(each)
                          : each == -1 ? perChannel() : perChannel() * source.size(1))
              .toArray();
      Elements.copy(source, Tensor.over(padded, offset, source.shape(), strides));
      return;
    }
    Patches.Axis axis = axes[dim];
    for (int i = 0; i < phases[dim].length; i++) {
      long skipped = Math.max(0, -Math.floorDiv(phases[dim][i] - axis.padding(), axis.stride()));
      long first = skipped * axis.stride() + phases[dim][i] - axis.padding();
      if (skipped < gridSizes[dim]) {
        Tensor part =
            source.slice(
                dim + 2, first, first + (gridSizes[dim] - skipped) * axis.stride(), axis.stride());
        deal(
            part, padded, dim + 1, offset + i * phaseStride(dim) + (int) skipped * gridStride(dim));
      }
    }
  }

  private double size() {
    return volume(gridSizes)
        * volume(Stream.of(phases).mapToLong(each -> each.length).toArray())
        * (double) input.size(0)
        * (double) input.size(1);
  }

  private int gridStride(int dim) {
    return dim == axes.length - 1 ? 1 : gridStride(dim + 1) * (int) gridSizes[dim + 1];
  }

  private int phaseStride(int dim) {
    return dim == axes.length - 1
        ? (int) volume(gridSizes)
        : phaseStride(dim + 1) * phases[dim + 1].length;
  }

  private static double volume(long[] sizes) {
    double volume = 1;
    for (long size : sizes) {
      volume *= (double) size;
    }
    return volume;
  }
}
