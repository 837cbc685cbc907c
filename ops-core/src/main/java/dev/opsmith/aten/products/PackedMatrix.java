package dev.opsmith.aten.products;

import org.jspecify.annotations.Nullable;

/**
 * A right operand that several products on one thread share, such as the keys of one head. It is
 * packed once for all of them.
 */
public final class PackedMatrix {
  private static final int MOST_ELEMENTS = 1 << 20;

  private final FloatMatrix matrix;
  private final int rows;
  private final int columns;
  private final float @Nullable [] packed;

  /** Takes the scratch memory to pack it into, or null if only one product will use it. */
  public PackedMatrix(FloatMatrix matrix, int rows, int columns, @Nullable Scratch scratch) {
    this.matrix = matrix;
    this.rows = rows;
    this.columns = columns;
    long length = (long) rows * OperandBlock.wholePanels(Math.min(columns, MOST_ELEMENTS + 1));
    this.packed =
        scratch == null || matrix.isHalf() || length > MOST_ELEMENTS
            ? null
            : matrix.packWhole(rows, columns, scratch.floats((int) length), 0);
  }

  OperandBlock.Source blocks(int leftRows) {
    return packed == null
        ? matrix.blocks(leftRows)
        : OperandBlock.inPacked(packed, 0, rows, columns, leftRows);
  }
}
