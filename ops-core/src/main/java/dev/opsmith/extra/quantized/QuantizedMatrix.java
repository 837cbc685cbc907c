package dev.opsmith.extra.quantized;

import dev.opsmith.aten.products.Scratch;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * A layer's weight in some integer format, as the right operand of a product. It has a column for
 * each of the layer's outputs.
 */
interface QuantizedMatrix {
  /**
   * The most columns that are computed or unpacked at a time. The first of them is a multiple of
   * this.
   */
  int STRIP = 128;

  /**
   * Multiplies straight from the integers, on one thread. It runs its vector loops as itself, since
   * a lambda would be allocated for each strip.
   */
  abstract class RowProduct implements IntSupplier {
    int row;
    int firstColumn;
    int width;

    /** The first {@code width} are set, and the rest may be overwritten. */
    final float[] sums = Scratch.EDGE.floats(STRIP);

    /** Multiplies the row by the strip that the fields name. */
    abstract void compute();
  }

  /**
   * Prepares a few rows of the left operand, which lie one after the other from a place in an
   * array.
   */
  Supplier<RowProduct> times(float[] left, int at, int rows);

  /**
   * Converts a block to float32, with {@link #STRIP} places for each term. The first term is a
   * multiple of 256, and so is the room for terms.
   */
  void unpack(int firstTerm, int terms, int firstColumn, int width, float[] block);
}
