package dev.opsmith.extra.quantized;

import static dev.opsmith.extra.quantized.QuantizedMatrix.STRIP;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.FloatProduct;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A linear layer with a quantized weight, summed in float32. A few rows, as when a token is
 * generated, are limited by the memory's bandwidth and read the integers directly. More rows share
 * blocks that are converted as they are needed, so the weight is never held at full width.
 */
final class QuantizedProduct {
  private static final int MOST_DIRECT_ROWS = 4;
  private static final int BLOCK_TERMS = 256;
  private static final int BAND_ROWS = 320;
  private static final double NANOS_PER_DIRECT_TERM = 0.08;
  private static final double NANOS_PER_TERM = 0.03;

  private final QuantizedMatrix weight;
  private final float @Nullable [] bias;
  private final int biasAt;
  private final Storage out;
  private final int rows;
  private final int depth;
  private final int columns;
  private final FloatMatrix left;

  private QuantizedProduct(
      Tensor input, QuantizedMatrix weight, @Nullable Tensor bias, Tensor result) {
    this.weight = weight;
    this.out = result.storage();
    this.columns = (int) result.size(-1);
    this.rows = (int) (result.numel() / columns);
    this.depth = (int) input.size(-1);
    Tensor floats = bias == null ? null : asFloats(bias);
    this.bias = floats == null ? null : floats.storage().floats();
    this.biasAt = floats == null ? 0 : (int) floats.storageOffset();
    this.left = widened(input);
  }

  /**
   * Checks what a layer's declared shapes leave open, and returns its result, which is still to be
   * filled.
   */
  static Tensor resultFor(Tensor input, long outputs, @Nullable Tensor bias) {
    check(input, bias);
    long[] shape = input.shape();
    shape[shape.length - 1] = outputs;
    return Outputs.allocateUncleared(input.device(), input.dtype(), shape);
  }

  static void check(Tensor input, @Nullable Tensor bias) {
    Arguments.anyFloating(input);
    Arguments.sameDtype(input, bias);
  }

  static boolean suits(Tensor input) {
    return Precision.suitsFloatRows(input, input.size(-1)) && input.numel() > 0;
  }

  /** Fills a result, and returns it. */
  static Tensor run(Tensor input, QuantizedMatrix weight, @Nullable Tensor bias, Tensor result) {
    if (result.numel() > 0) {
      new QuantizedProduct(input, weight, bias, result).run();
    }
    return result;
  }

  /** Returns a vector as adjacent float32 elements. */
  static Tensor asFloats(Tensor vector) {
    return vector.dtype() == DType.FLOAT32 && vector.isContiguous()
        ? vector
        : vector.to(DType.FLOAT32).contiguous();
  }

  /**
   * Returns the rows as a row-major float32 matrix. If that takes a copy, the copy is in the
   * scratch memory.
   */
  private static FloatMatrix widened(Tensor input) {
    int length = (int) input.size(-1);
    if (input.dtype() == DType.FLOAT32 && input.isContiguous()) {
      return new FloatMatrix(input.storage(), (int) input.storageOffset(), length, 1);
    }
    int count = Math.toIntExact(input.numel());
    Storage floats = Storage.wrap(DType.FLOAT32, Scratch.LEFT.floats(count));
    Tensor dense = input.isContiguous() ? input : input.contiguous();
    Elements.copy(dense.storage(), (int) dense.storageOffset(), 1, floats, 0, 1, count);
    return new FloatMatrix(floats, 0, length, 1);
  }

  private void run() {
    int strips = (columns - 1) / STRIP + 1;
    if (rows <= MOST_DIRECT_ROWS) {
      Supplier<QuantizedMatrix.RowProduct> products =
          weight.times(left.storage().floats(), left.offset(), rows);
      Parallel.forEach(
          strips,
          NANOS_PER_DIRECT_TERM * rows * depth * STRIP,
          (from, to) -> multiplyDirectly(products.get(), from, to));
      return;
    }
    int bands = (rows - 1) / BAND_ROWS + 1;
    Parallel.forEachWithScratch(
        strips * bands,
        NANOS_PER_TERM * Math.min(rows, BAND_ROWS) * depth * STRIP,
        () -> {
          FloatProduct product = new FloatProduct();
          return (from, to) -> {
            for (int i = from; i < to; i++) {
              multiplyByBlocks(product, i / strips * BAND_ROWS, i % strips * STRIP);
            }
          };
        });
  }

  private void multiplyDirectly(QuantizedMatrix.RowProduct product, int firstStrip, int endStrip) {
    int first = firstStrip * STRIP;
    int width = (endStrip - 1 - firstStrip) * STRIP + widthFrom((endStrip - 1) * STRIP);

    Storage sums = Storage.wrap(DType.FLOAT32, Scratch.SUMS.floats(rows * width));
    for (int column = 0; column < width; column += STRIP) {
      product.firstColumn = first + column;
      product.width = widthFrom(first + column);
      for (int row = 0; row < rows; row++) {
        product.row = row;
        product.compute();
        System.arraycopy(product.sums, 0, sums.floats(), row * width + column, product.width);
      }
    }
    for (int row = 0; row < rows; row++) {
      finish(sums, row * width, row, first, width);
    }
  }

  private void multiplyByBlocks(FloatProduct product, int firstRow, int firstColumn) {
    int height = Math.min(BAND_ROWS, rows - firstRow);
    Storage sums = Storage.wrap(DType.FLOAT32, Scratch.SUMS.floats(height * STRIP));
    Storage block = Storage.wrap(DType.FLOAT32, Scratch.TERMS.floats(BLOCK_TERMS * STRIP));
    Arrays.fill(sums.floats(), 0, height * STRIP, 0);
    for (int term = 0, terms; (terms = Math.min(BLOCK_TERMS, depth - term)) > 0; term += terms) {
      weight.unpack(term, terms, firstColumn, widthFrom(firstColumn), block.floats());
      product.add(
          new FloatMatrix(left.storage(), left.at(firstRow, term), depth, 1),
          new FloatMatrix(block, 0, STRIP, 1),
          new FloatMatrix(sums, 0, STRIP, 1),
          height,
          terms,
          widthFrom(firstColumn));
    }
    for (int row = 0; row < height; row++) {
      finish(sums, row * STRIP, firstRow + row, firstColumn, widthFrom(firstColumn));
    }
  }

  private void finish(Storage sums, int at, int row, int firstColumn, int width) {
    float[] floats = sums.floats();
    for (int i = 0; bias != null && i < width; i++) {
      floats[at + i] += bias[biasAt + firstColumn + i];
    }
    Elements.copy(sums, at, 1, out, row * columns + firstColumn, 1, width);
  }

  private int widthFrom(int firstColumn) {
    return Math.min(STRIP, columns - firstColumn);
  }
}
