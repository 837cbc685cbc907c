package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.DEPTH;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The gradient of a float32 convolution's weights, as products that sum over the positions.
 *
 * <p>The large image is padded and turned channels-last, once. What one line of a filter multiplies
 * at one position is then a single stretch of that copy, so the product reads the patches in place.
 */
final class FilterGradients {
  /** With fewer, a tile would spend its time on storing sums. */
  private static final int FEWEST_POSITIONS = 16;

  /** If padding makes the images larger by more than this, the general formula is the cheaper. */
  private static final int MOST_GROWTH = 8;

  private FilterGradients() {}

  /**
   * Returns the gradient, or null if the tensors do not suit this method.
   *
   * @param large the input, or the result's gradient if the convolution is transposed
   * @param small the other one of those
   */
  static @Nullable Tensor of(
      Tensor large,
      Tensor small,
      long[] shape,
      long[] stride,
      long[] padding,
      long[] dilation,
      int groups) {
    int dims = shape.length - 2;
    if (large.dtype() != DType.FLOAT32
        || large.numel() == 0
        || small.numel() == 0
        || small.numel() / small.size(0) / small.size(1) < FEWEST_POSITIONS) {
      return null;
    }
    long[] pads = Arguments.perDimension("padding", padding, dims, 0);
    double size = (double) large.size(0) * (double) large.size(1);
    for (int dim = 0; dim < dims; dim++) {
      size *= (double) large.size(dim + 2) + 2.0 * (double) pads[dim];
    }
    if (size > Math.min(1 << 30, MOST_GROWTH * (double) large.numel()) || small.numel() > 1 << 30) {
      return null;
    }

    Tensor padded = channelsLast(large, pads, groups, (int) size);
    long[] gaps = Arguments.perDimension("dilation", dilation, dims, 1);
    long[] kernel = Arrays.copyOfRange(shape, 2, shape.length);
    long[] lines = kernel.clone();
    lines[dims - 1] = gaps[dims - 1] == 1 ? 1 : kernel[dims - 1];
    int columns = (int) (shape[1] * kernel[dims - 1] / lines[dims - 1]);
    int[] lineOffsets = offsets(padded, lines, gaps);
    int[] positions =
        offsets(
            padded,
            Arrays.copyOfRange(small.shape(), 2, shape.length),
            Arguments.perDimension("stride", stride, dims, 1));
    int[][] blocks =
        IntStream.range(0, (positions.length - 1) / DEPTH + 1)
            .mapToObj(
                i ->
                    Arrays.copyOfRange(
                        positions, i * DEPTH, Math.min(positions.length, (i + 1) * DEPTH)))
            .toArray(int[][]::new);

    int rows = (int) shape[0] / groups;
    int pitch = lineOffsets.length * columns;
    Tensor factors = small.reshape(small.size(0) * groups, rows, positions.length);
    Tensor sums =
        Outputs.allocate(
            DType.FLOAT32, Sizes.join(Sizes.join(new long[] {shape[0]}, kernel), shape[1]));
    float[] terms = padded.storage().floats();
    ProductPartition.forEach(
        groups * lineOffsets.length,
        rows,
        (int) small.size(0) * positions.length,
        columns,
        OperandBlock.WIDTH,
        (product, matrix, row, height, column, width) -> {
          int group = matrix / lineOffsets.length;
          int line = matrix % lineOffsets.length;
          for (int image = 0; image < small.size(0); image++) {
            FloatMatrix left = FloatMatrix.of(factors, image * groups + group).fromRow(row);
            int origin =
                (int) (image * padded.stride(0) + group * padded.stride(1))
                    + lineOffsets[line]
                    + column;
            for (int i = 0; i < blocks.length; i++) {
              product.block.useInPlace(terms, origin, blocks[i]);
              product.block.packFor(height, blocks[i].length, width);
              product.addBlock(
                  left,
                  i * DEPTH,
                  height,
                  blocks[i].length,
                  width,
                  sums.storage().floats(),
                  (group * rows + row) * pitch + line * columns + column,
                  pitch);
            }
          }
        });
    return sums.movedim(-1, 1).contiguous();
  }

  /** Returns the images as {@code [batch, groups, padded sizes..., channels of a group]}. */
  private static Tensor channelsLast(Tensor images, long[] pads, int groups, int size) {
    Tensor source =
        images.unflatten(1, new long[] {groups, images.size(1) / groups}).movedim(2, -1);
    long[] shape = source.shape();
    for (int dim = 0; dim < pads.length; dim++) {
      shape[dim + 2] += 2 * pads[dim];
    }
    // The last tile reads a little past the last image.
    Tensor padded =
        Tensor.zeros(DType.FLOAT32, (long) size + OperandBlock.PANEL)
            .narrow(0, 0, size)
            .view(shape);
    Tensor inside = padded;
    for (int dim = 0; dim < pads.length; dim++) {
      inside = inside.narrow(dim + 2, pads[dim], source.size(dim + 2));
    }
    Elements.copy(source, inside);
    return padded;
  }

  /** Returns where each point of a grid lies in one padded image, in row-major order. */
  private static int[] offsets(Tensor padded, long[] counts, long[] steps) {
    int[] offsets = {0};
    for (int dim = 0; dim < counts.length; dim++) {
      int[] outer = offsets;
      int count = (int) counts[dim];
      long step = steps[dim] * padded.stride(dim + 2);
      offsets = new int[outer.length * count];
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] = outer[i / count] + (int) (i % count * step);
      }
    }
    return offsets;
  }
}
