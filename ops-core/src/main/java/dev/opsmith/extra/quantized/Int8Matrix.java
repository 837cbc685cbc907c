package dev.opsmith.extra.quantized;

import dev.opsmith.Tensor;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A row-major int8 weight with a scale, and perhaps a zero point, for each row. */
final class Int8Matrix implements QuantizedMatrix {
  /**
   * A sum is taken in this many lanes, whatever the vector's width. Each takes four adjacent terms
   * in a step.
   */
  static final int LANES = 16;

  static final int STEP = 4 * LANES;

  /** The loops leave each byte at the top of an int. */
  private static final float UNSHIFT = 0x1p-24f;

  private final byte[] weights;
  private final int origin;
  private final int stride;
  private final int depth;
  private final float[] scales;
  private final int scalesAt;
  private final float @Nullable [] zeroPoints;

  Int8Matrix(Tensor weight, Tensor scales, @Nullable Tensor zeroPoints) {
    Tensor rows = weight.stride(1) == 1 ? weight : weight.contiguous();
    Tensor floats = QuantizedProduct.asFloats(scales);
    this.weights = rows.storage().byteElements();
    this.origin = (int) rows.storageOffset();
    this.stride = (int) rows.stride(0);
    this.depth = (int) rows.size(1);
    this.scales = floats.storage().floats();
    this.scalesAt = (int) floats.storageOffset();
    this.zeroPoints = zeroPoints == null ? null : zeroPoints.toFloatArray();
  }

  @Override
  public Supplier<RowProduct> times(float[] left, int at, int rows) {
    int whole = depth - depth % STEP;
    float[] dealt = Scratch.DEALT.floats(rows * whole);
    for (int row = 0; row < rows; row++) {
      for (int step = 0; step < whole; step += STEP) {
        deal(left, at + row * depth + step, dealt, row * whole + step);
      }
    }
    double[] totals = new double[rows];
    if (zeroPoints != null) {
      Arrays.setAll(totals, row -> Row.wrap(left, at + row * depth, depth).sum());
    }
    return () ->
        new RowProduct() {
          private final float[] lanes = Scratch.LANES.floats(STRIP * LANES);

          @Override
          public int getAsInt() {
            return VectorQuantized.int8Lanes(
                dealt,
                row * whole,
                whole,
                weights,
                origin + firstColumn * stride,
                stride,
                width,
                lanes);
          }

          @Override
          void compute() {
            int first = origin + firstColumn * stride;
            if (Vectors.isEnabled()) {
              Vectors.isolate(this);
            } else {
              scalarLanes(dealt, row * whole, whole, first, width, lanes);
            }
            for (int i = 0; i < width; i++) {
              sums[i] = total(lanes, i * LANES);
            }
            for (int term = whole; term < depth; term++) {
              for (int i = 0; i < width; i++) {
                sums[i] += left[at + row * depth + term] * weights[first + i * stride + term];
              }
            }
            for (int i = 0; zeroPoints != null && i < width; i++) {
              sums[i] -= (float) (totals[row] * zeroPoints[firstColumn + i]);
            }
            for (int i = 0; i < width; i++) {
              sums[i] *= scales[scalesAt + firstColumn + i];
            }
          }
        };
  }

  @Override
  public void unpack(int firstTerm, int terms, int firstColumn, int width, float[] block) {
    // A few terms at a time, since their rows of the block compete for the same sets of the cache.
    for (int start = 0; start < terms; start += LANES) {
      for (int i = 0; i < width; i++) {
        int from = origin + (firstColumn + i) * stride + firstTerm;
        float scale = scales[scalesAt + firstColumn + i];
        float zero = zeroPoints == null ? 0 : zeroPoints[firstColumn + i];
        for (int term = start, end = Math.min(terms, start + LANES); term < end; term++) {
          block[term * STRIP + i] = (weights[from + term] - zero) * scale;
        }
      }
    }
  }

  /** Puts the first of each four terms together, then the second, and so on. */
  private static void deal(float[] left, int from, float[] dealt, int to) {
    for (int lane = 0; lane < LANES; lane++) {
      dealt[to + lane] = left[from + 4 * lane] * UNSHIFT;
      dealt[to + LANES + lane] = left[from + 4 * lane + 1] * UNSHIFT;
      dealt[to + 2 * LANES + lane] = left[from + 4 * lane + 2] * UNSHIFT;
      dealt[to + 3 * LANES + lane] = left[from + 4 * lane + 3] * UNSHIFT;
    }
  }

  private void scalarLanes(float[] dealt, int at, int terms, int first, int width, float[] lanes) {
    for (int i = 0; i < width * LANES; i++) {
      float even = 0;
      float odd = 0;
      for (int step = 0; step < terms; step += STEP) {
        int from = first + i / LANES * stride + step + 4 * (i % LANES);
        int x = at + step + i % LANES;
        even = Vectors.fma((float) (weights[from] << 24), dealt[x], even);
        odd = Vectors.fma((float) (weights[from + 1] << 24), dealt[x + LANES], odd);
        even = Vectors.fma((float) (weights[from + 2] << 24), dealt[x + 2 * LANES], even);
        odd = Vectors.fma((float) (weights[from + 3] << 24), dealt[x + 3 * LANES], odd);
      }
      lanes[i] = even + odd;
    }
  }

  private static float total(float[] lanes, int at) {
    return (four(lanes, at) + four(lanes, at + 4)) + (four(lanes, at + 8) + four(lanes, at + 12));
  }

  private static float four(float[] lanes, int at) {
    return (lanes[at] + lanes[at + 1]) + (lanes[at + 2] + lanes[at + 3]);
  }
}
