package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.Block.DEPTH;
import static dev.opsmith.aten.products.VectorTiles.ROWS;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A float32 convolution that never gathers its patches. The input is padded once, and dealt into a
 * grid for each phase of the stride. What one weight multiplies, at all positions, is then a single
 * stretch of that copy, if the result is taken to have a grid's line length. The few columns that
 * this adds to each line are thrown away.
 */
final class FloatConvolution {
  /** If the grids are larger than the result by more than this, gathering is the cheaper. */
  private static final int MOST_WASTE = 4;

  private final Patches.Axis[] axes;
  private final long[] outputSizes;
  private final long[] gridSizes;

  /** For each axis, the remainders that its taps leave when divided by the stride. */
  private final long[][] phases;

  private final int groups;
  private final Tensor filters;
  private final float[] biases;
  private final Tensor result;

  private FloatConvolution(
      Tensor weight, @Nullable Tensor bias, Patches.Axis[] axes, int groups, Tensor result) {
    this.axes = axes;
    this.outputSizes = Arrays.copyOfRange(result.shape(), 2, result.dim());
    this.gridSizes =
        IntStream.range(0, axes.length)
            .mapToLong(
                dim ->
                    outputSizes[dim]
                        + (axes[dim].kernel() - 1) * axes[dim].dilation() / axes[dim].stride())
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
    this.groups = groups;
    Tensor byGroup = weight.unflatten(0, new long[] {groups, weight.size(0) / groups});
    this.filters = (axes[0].transposed() ? byGroup.transpose(1, 2) : byGroup).flatten(2);
    this.biases = bias == null ? new float[(int) result.size(1)] : bias.toFloatArray();
    this.result = result;
  }

  /** Fills a new row-major result. Neither it nor the weight is empty. */
  static void run(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      Patches.Axis[] axes,
      int groups,
      Tensor result) {
    FloatConvolution convolution = new FloatConvolution(weight, bias, axes, groups, result);
    double grid = volume(convolution.gridSizes);
    double copy =
        grid
            * volume(Stream.of(convolution.phases).mapToLong(each -> each.length).toArray())
            * (double) input.size(0)
            * (double) input.size(1);
    if (axes[0].transposed()
        || grid > MOST_WASTE * volume(convolution.outputSizes)
        || copy > 1 << 30) {
      convolution.gathered(new Patches(input, axes, groups));
    } else {
      convolution.direct(input, (int) copy);
    }
  }

  private void gathered(Patches patches) {
    Tensor out = result.view(result.size(0) * groups, filters.size(1), -1);
    out.view(result.size(0), biases.length, -1).copy_(Tensor.wrap(biases, biases.length, 1));
    int depth = (int) filters.size(2);
    Tiling.forEach(
        (int) out.size(0),
        (int) out.size(1),
        depth,
        (int) out.size(2),
        Block.WIDTH,
        (product, matrix, row, height, column, width) ->
            product.add(
                FloatMatrix.of(filters, matrix % groups).fromRow(row),
                patches.blocks(matrix),
                FloatMatrix.of(out, matrix).fromRow(row),
                height,
                depth,
                column,
                width));
  }

  private void direct(Tensor input, int size) {
    // The last tile reads a little past the last grid.
    float[] grids = new float[size + Block.PANEL];
    int perChannel = (int) (size / input.size(0) / input.size(1));
    deal(input, Tensor.wrap(grids).storage(), perChannel, 0, 0);
    int[][] blocks = termOffsets(perChannel);
    int outputs = (int) filters.size(1);
    int perMatrix = perChannel * (int) (input.size(1) / groups);
    int columns = 1;
    for (int dim = 0; dim < axes.length; dim++) {
      columns += (int) (outputSizes[dim] - 1) * gridStride(dim);
    }
    Tiling.forEach(
        (int) input.size(0) * groups,
        outputs,
        (int) filters.size(2),
        columns,
        Block.WIDTH,
        (product, matrix, firstRow, rows, column, width) -> {
          FloatMatrix own = FloatMatrix.of(filters, matrix % groups);
          int pitch = Block.wholePanels(width);
          float[] sums = new float[Math.min(ROWS, rows) * pitch];
          int[] stretches = stretches(column, width);
          // All of a few filters at a time, so that the weights are read in order.
          for (int row = firstRow; row < firstRow + rows; row += ROWS) {
            int height = Math.min(ROWS, firstRow + rows - row);
            for (int i = 0; i < height; i++) {
              Arrays.fill(
                  sums, i * pitch, (i + 1) * pitch, biases[matrix % groups * outputs + row + i]);
            }
            for (int i = 0; i < blocks.length; i++) {
              product.block.useInPlace(grids, matrix * perMatrix + column, blocks[i]);
              product.addBlock(
                  own.fromRow(row), i * DEPTH, height, blocks[i].length, pitch, sums, 0, pitch);
            }
            for (int i = 0; i < height; i++) {
              keep(sums, i * pitch, stretches, matrix * outputs + row + i);
            }
          }
        });
  }

  /** Copies the input into the grid of each phase, from this dimension on. */
  private void deal(Tensor source, Storage grids, int perChannel, int dim, int offset) {
    if (dim == axes.length) {
      long[] strides =
          IntStream.range(-2, dim)
              .mapToLong(
                  each ->
                      each >= 0
                          ? gridStride(each)
                          : each == -1 ? perChannel : perChannel * source.size(1))
              .toArray();
      Elements.copy(source, Tensor.over(grids, offset, source.shape(), strides));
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
            part,
            grids,
            perChannel,
            dim + 1,
            offset + i * phaseStride(dim) + (int) skipped * gridStride(dim));
      }
    }
  }

  /** Where the stretch of each of a filter's weights starts, a block of them in each array. */
  private int[][] termOffsets(int perChannel) {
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
    int depth = (int) filters.size(2);
    int[][] blocks = new int[(depth - 1) / DEPTH + 1][];
    for (int term = 0; term < depth; term++) {
      if (term % DEPTH == 0) {
        blocks[term / DEPTH] = new int[Math.min(DEPTH, depth - term)];
      }
      blocks[term / DEPTH][term % DEPTH] =
          term / taps.length * perChannel + taps[term % taps.length];
    }
    return blocks;
  }

  /**
   * For each stretch of some columns that is in the result: its start, its place, and its length.
   */
  private int[] stretches(int firstColumn, int width) {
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

  private void keep(float[] sums, int at, int[] stretches, int plane) {
    float[] out = result.storage().floats();
    int start = plane * (int) result.stride(1);
    for (int i = 0; i < stretches.length; i += 3) {
      System.arraycopy(sums, at + stretches[i], out, start + stretches[i + 1], stretches[i + 2]);
    }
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
