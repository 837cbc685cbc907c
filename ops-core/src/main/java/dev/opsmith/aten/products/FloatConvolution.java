package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.DEPTH;
import static dev.opsmith.aten.products.OperandBlock.ROWS;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A float32 or half convolution, as the product of its filters with {@link PaddedInput} or {@link
 * Patches}.
 */
final class FloatConvolution {
  private static final int FEW_POSITIONS = 100;
  private static final int MOST_FILTERS = 26 * ROWS;

  private final int groups;
  private final Tensor filters;
  private final int depth;
  private final float[] biases;
  private final Tensor result;
  private final int positions;

  private FloatConvolution(Tensor weight, @Nullable Tensor bias, int groups, Tensor result) {
    Tensor byGroup = weight.unflatten(0, new long[] {groups, weight.size(0) / groups});
    this.groups = groups;
    this.filters = byGroup.flatten(2);
    this.depth = (int) filters.size(2);
    this.biases = bias == null ? new float[(int) result.size(1)] : bias.toFloatArray();
    this.result = result;
    this.positions = (int) result.stride(1);
  }

  /** Fills a new row-major result. Neither it nor the weight is empty. */
  static void run(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      Patches.Axis[] axes,
      int groups,
      Tensor result) {
    FloatConvolution convolution = new FloatConvolution(weight, bias, groups, result);
    PaddedInput padded = new PaddedInput(input, axes);
    if (!padded.areWorthMaking()) {
      convolution.gathered(new Patches(input, axes, groups));
    } else if (convolution.suitsPositionsAsRows(padded)) {
      convolution.positionsAsRows(padded, (int) input.size(1));
    } else {
      convolution.direct(padded, (int) input.size(1) / groups);
    }
  }

  private void gathered(Patches patches) {
    Tensor out = result.view(result.size(0) * groups, filters.size(1), -1);
    out.view(result.size(0), biases.length, -1).copy_(Tensor.wrap(biases, biases.length, 1));
    ProductPartition.forEach(
        (int) out.size(0),
        (int) out.size(1),
        depth,
        positions,
        OperandBlock.WIDTH,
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

  private void direct(PaddedInput padded, int channels) {
    float[] terms = padded.make();
    int[][] blocks = padded.termOffsets(depth);
    int outputs = (int) filters.size(1);
    int perMatrix = channels * padded.perChannel();
    ProductPartition.forEach(
        (int) result.size(0) * groups,
        outputs,
        depth,
        padded.columns(),
        OperandBlock.WIDTH,
        (product, matrix, firstRow, rows, column, width) -> {
          FloatMatrix own = FloatMatrix.of(filters, matrix % groups);
          int pitch = OperandBlock.wholeTiles(width);
          // A block that is copied should serve many filters. Otherwise it is all of a few at a
          // time, so that the weights are read in order.
          boolean isCopied =
              !Vectors.isEnabled() || OperandBlock.paysToPack(rows, blocks[0].length, pitch);
          int most = Math.min(rows, isCopied ? MOST_FILTERS : ROWS);
          float[] sums = new float[most * pitch];
          Storage finished = Storage.wrap(DType.FLOAT32, sums);
          int[] stretches = padded.stretches(column, width);
          for (int row = firstRow; row < firstRow + rows; row += most) {
            int height = Math.min(most, firstRow + rows - row);
            for (int i = 0; i < height; i++) {
              Arrays.fill(
                  sums, i * pitch, (i + 1) * pitch, biases[matrix % groups * outputs + row + i]);
            }
            for (int i = 0; i < blocks.length; i++) {
              product.block.useInPlace(terms, matrix * perMatrix + column, blocks[i]);
              product.block.packFor(height, blocks[i].length, pitch);
              product.addBlock(
                  own.fromRow(row), i * DEPTH, height, blocks[i].length, pitch, sums, 0, pitch);
            }
            for (int i = 0; i < height; i++) {
              keep(finished, i * pitch, stretches, matrix * outputs + row + i);
            }
          }
        });
  }

  private void keep(Storage sums, int at, int[] stretches, int plane) {
    Storage out = result.storage();
    for (int i = 0; i < stretches.length; i += 3) {
      Elements.copy(
          sums,
          at + stretches[i],
          1,
          out,
          plane * positions + stretches[i + 1],
          1,
          stretches[i + 2]);
    }
  }

  /**
   * A small image leaves much of a tile idle, while the filters fill it if they are kept packed.
   */
  private boolean suitsPositionsAsRows(PaddedInput padded) {
    return groups == 1
        && positions >= ROWS
        && positions <= FEW_POSITIONS
        && OperandBlock.wholeTiles(padded.columns()) > 1.25 * positions
        && FloatMatrix.of(filters, 0).transposed().keptPacked(depth, biases.length) != null;
  }

  /** The transposed product. It takes the same terms in the same order, so it rounds the same. */
  private void positionsAsRows(PaddedInput padded, int channels) {
    float[] terms = padded.make();
    int[][] blocks = padded.termOffsets(depth);
    int[] stretches = padded.stretches(0, padded.columns());
    Tensor patches = Tensor.zeros(DType.FLOAT32, positions, depth);
    Tensor sums = Tensor.zeros(DType.FLOAT32, positions, biases.length);
    for (int image = 0; image < result.size(0); image++) {
      for (int i = 0, at = 0; i < stretches.length; i += 3) {
        int first = image * channels * padded.perChannel() + stretches[i];
        for (int origin = first; origin < first + stretches[i + 2]; origin++) {
          for (int[] offsets : blocks) {
            gather(terms, origin, offsets, patches.storage().floats(), at);
            at += offsets.length;
          }
        }
      }
      FloatMatrices.addProduct(patches, filters.get(0).t(), sums.copy_(Tensor.wrap(biases)));
      result.get(image).view(biases.length, positions).copy_(sums.t());
    }
  }

  private static void gather(float[] terms, int origin, int[] offsets, float[] patches, int at) {
    for (int i = 0; i < offsets.length; i++) {
      patches[at + i] = terms[origin + offsets[i]];
    }
  }
}
