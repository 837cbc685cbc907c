package dev.opsmith.extra.quantized;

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

  /** Multiplies straight from the integers. Any thread may call it. */
  interface RowProduct {
    /** Sets the first {@code width} sums, and may overwrite the rest of a strip. */
    void compute(int row, int firstColumn, int width, float[] sums);
  }

  /**
   * Prepares a few rows of the left operand, which lie one after the other from a place in an
   * array.
   */
  RowProduct times(float[] left, int at, int rows);

  /**
   * Converts a block to float32, with {@link #STRIP} places for each term. The first term is a
   * multiple of 256, and so is the room for terms.
   */
  void unpack(int firstTerm, int terms, int firstColumn, int width, float[] block);
}
