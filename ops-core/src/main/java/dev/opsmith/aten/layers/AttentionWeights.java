package dev.opsmith.aten.layers;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.products.FloatMatrix;
import dev.opsmith.aten.products.FloatProduct;
import dev.opsmith.aten.products.PackedMatrix;
import dev.opsmith.kernel.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The share of each key in a few queries' results. The forward and the backward pass of attention
 * both compute it.
 */
public final class AttentionWeights {
  private AttentionWeights() {}

  /**
   * Returns the weights as a row-major matrix at the start of the scratch storage.
   *
   * @param keys a column for each key
   * @param width the number of elements of a query
   * @param first the first of the {@code rows} queries
   * @param length how many of the keys they may see
   */
  public static FloatMatrix compute(
      FloatProduct product,
      FloatMatrix queries,
      PackedMatrix keys,
      int width,
      @Nullable FloatMatrix mask,
      boolean isCausal,
      float factor,
      int first,
      int rows,
      int length,
      Storage scratch) {
    FloatMatrix weights = new FloatMatrix(scratch, 0, length, 1);
    float[] scores = scratch.floats();
    Arrays.fill(scores, 0, rows * length, 0);
    product.add(queries.fromRow(first), keys, weights, rows, width, length);
    normalize(mask, isCausal, factor, first, rows, Row.wrap(scores, 0, length));
    return weights;
  }

  /**
   * Turns row-major products of queries and keys into weights. It takes the first row, at the start
   * of its array.
   */
  static void normalize(
      @Nullable FloatMatrix mask, boolean isCausal, float factor, int first, int rows, Row line) {
    float[] scores = line.floats();
    int length = line.length();
    for (int row = 0, at = 0; row < rows; row++, at += length) {
      line.moveTo(at).setAffine(line, 0, factor, 0);
      if (mask != null) {
        hide(scores, at, length, mask.fromRow(first + row));
      } else if (isCausal) {
        Arrays.fill(
            scores, at + Math.min(length, first + row + 1), at + length, Float.NEGATIVE_INFINITY);
      }
      if (scores[at] == Float.NEGATIVE_INFINITY && line.max() == Double.NEGATIVE_INFINITY) {
        // A query that sees no key gives zeros.
        Arrays.fill(scores, at, at + length, 0);
      } else {
        line.setSoftmax(line);
      }
    }
  }

  /**
   * Returns how many keys there are up to the last one that any of some rows of a mask shows, and
   * at least one. The rest may be the empty part of a cache.
   */
  static int seenLength(FloatMatrix mask, int rows, int length) {
    Storage storage = mask.storage();
    double hidden = storage.dtype() == DType.BOOL ? 0 : Double.NEGATIVE_INFINITY;
    int seen = 1;
    for (int row = mask.rowStride() == 0 ? 0 : rows - 1; row >= 0; row--) {
      int end = length;
      while (end > seen && storage.getDouble(mask.at(row, end - 1)) == hidden) {
        end--;
      }
      seen = end;
    }
    return seen;
  }

  private static void hide(float[] scores, int at, int length, FloatMatrix row) {
    if (row.storage().dtype() == DType.BOOL) {
      boolean[] isSeen = row.storage().booleans();
      for (int i = 0; i < length; i++) {
        if (!isSeen[row.at(0, i)]) {
          scores[at + i] = Float.NEGATIVE_INFINITY;
        }
      }
    } else if (Precision.isHalf(row.storage().dtype())) {
      for (int i = 0; i < length; i++) {
        scores[at + i] += (float) row.storage().getDouble(row.at(0, i));
      }
    } else {
      float[] added = row.storage().floats();
      for (int i = 0; i < length; i++) {
        scores[at + i] += added[row.at(0, i)];
      }
    }
  }
}
