package dev.opsmith.aten.products;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import java.util.Arrays;

/**
 * A convolution's input: for each image and group, a column for each output position, over channels
 * and kernel positions.
 */
final class Patches implements StridedMatrices {
  /** One dimension that is convolved over; {@code extra} is its output padding. */
  record Axis(
      long size,
      long kernel,
      long stride,
      long padding,
      long dilation,
      long extra,
      boolean transposed) {
    long outputSize() {
      long reach = Sizes.multiply(kernel - 1, dilation) + 1;
      return transposed
          ? Sizes.add(Sizes.multiply(size - 1, stride), reach) - 2 * padding + extra
          : Math.floorDiv(Sizes.add(size, 2 * padding) - reach, stride) + 1;
    }

    /** The input position that a kernel position reads for an output position; negative if none. */
    long source(long output, long tap) {
      long position = output * stride - padding + tap * dilation;
      return position < size ? position : -1;
    }
  }

  private final Tensor input;
  private final Axis[] axes;
  private final long[] outputSizes;
  private final int groups;

  Patches(Tensor input, Axis[] axes, int groups) {
    this.input = input;
    this.axes = axes;
    this.outputSizes = Arrays.stream(axes).mapToLong(Axis::outputSize).toArray();
    this.groups = groups;
  }

  @Override
  public Storage storage() {
    return input.storage();
  }

  @Override
  public void locate(int matrix, int row, int column, int count, int[] offsets) {
    int last = axes.length - 1;
    long step = input.stride(-1);
    long tap = row % axes[last].kernel();
    for (int done = 0; done < count; ) {
      long output = (column + done) % outputSizes[last];
      long line = lineStart(matrix, row / axes[last].kernel(), (column + done) / outputSizes[last]);
      for (; done < count && output < outputSizes[last]; done++, output++) {
        long position = axes[last].source(output, tap);
        offsets[done] = line < 0 || position < 0 ? ZERO : (int) (line + position * step);
      }
    }
  }

  /** One matrix of a float32 or half input, as a product's right operand. */
  OperandBlock.Source blocks(int matrix) {
    Storage source = input.storage();
    float[] array = Precision.isHalf(input) ? null : source.floats();
    int[] offsets = new int[OperandBlock.WIDTH];
    return (block, firstRow, depth, firstColumn, width) -> {
      float[] packed = block.pack(depth, width);
      for (int row = 0; row < depth; row++) {
        locate(matrix, firstRow + row, firstColumn, width, offsets);
        for (int i = 0; i < width; i++) {
          packed[block.origin + OperandBlock.place(row, i, depth)] =
              offsets[i] == ZERO
                  ? 0
                  : array != null ? array[offsets[i]] : (float) source.getDouble(offsets[i]);
        }
      }
    };
  }

  /** Where a line along the last dimension starts in storage; negative if it is all padding. */
  private long lineStart(int matrix, long rowsLeft, long columnsLeft) {
    long offset = input.storageOffset() + (matrix / groups) * input.stride(0);
    long taps = rowsLeft;
    long outputs = columnsLeft;
    for (int dim = axes.length - 2; dim >= 0; dim--) {
      long position = axes[dim].source(outputs % outputSizes[dim], taps % axes[dim].kernel());
      if (position < 0) {
        return ZERO;
      }
      offset += position * input.stride(dim + 2);
      taps /= axes[dim].kernel();
      outputs /= outputSizes[dim];
    }
    long channel = (matrix % groups) * (input.size(1) / groups) + taps;
    return offset + channel * input.stride(1);
  }
}
