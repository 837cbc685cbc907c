package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.kernel.Vectors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@link #DEPTH} rows of a product's right operand, as its loops read them: in panels of
 * {@link #PANEL} adjacent columns. They may be where the operand is, or packed into scratch memory.
 */
final class OperandBlock {
  /** Each sum is taken this many terms at a time, which fixes how it rounds. */
  static final int DEPTH = 256;

  /** A packed block of this many columns fills half of a small second-level cache. */
  static final int WIDTH = 256;

  private static final int LANES = Vectors.isEnabled() ? Preferred.LANES : 4;

  /** An x86 processor has 16 vector registers unless it has AVX-512. Others have 32. */
  private static final boolean HAS_32_REGISTERS =
      LANES == 16 || !System.getProperty("os.arch", "").matches("amd64|x86.*|i.86");

  /** The rows of a tile. With 16 registers, C2 would spill the sums of a sixth row. */
  static final int ROWS = 5;

  /** The columns of a tile. */
  static final int PANEL = (HAS_32_REGISTERS ? 4 : 2) * LANES;

  /** The columns of a {@link NarrowTile}. */
  static final int NARROW = 2 * LANES;

  /** Halves are converted this many columns at a time. It divides every panel. */
  static final int STRIP = 8;

  private static final int[] PACKED_ROWS =
      IntStream.range(0, DEPTH).map(row -> row * PANEL).toArray();

  /**
   * For fewer rows of the left operand, packing a block that could be read in place does not pay.
   */
  private static final int FEWEST_FOR_PACKING = 6 * ROWS;

  /**
   * From this many rows on, a packed block is copied to the start of a cache line. That pays only
   * where each vector would straddle two lines.
   */
  private static final int FEWEST_FOR_ALIGNING = LANES == 16 ? 9 * ROWS : Integer.MAX_VALUE;

  /** A smaller block stays in the first-level cache, where it matters little how it is aligned. */
  private static final int LEAST_FOR_PACKING = 1 << 12;

  /** Loaded only if the JVM has the Vector API. */
  private static final class Preferred {
    static final int LANES = FloatVector.SPECIES_PREFERRED.length();
  }

  /** Gives a block its contents. The first column is a multiple of the panel. */
  interface Source {
    void load(OperandBlock block, int firstRow, int depth, int firstColumn, int width);
  }

  float[] array = {};
  int origin;

  /** How far each row is from the origin. */
  int[] rows = PACKED_ROWS;

  /** How far each panel is from the one before. */
  int panelStep;

  private int[] ownRows = {};
  private @Nullable Storage strip;
  private final IntConsumer trial;

  /**
   * Takes what computes a tile of full depth from a place in this block's array, and throws it
   * away.
   */
  OperandBlock(IntConsumer trial) {
    this.trial = trial;
  }

  static int wholePanels(int columns) {
    return (columns + PANEL - 1) / PANEL * PANEL;
  }

  /** The columns that tiles compute in order to cover this many. */
  static int wholeTiles(int columns) {
    return (columns + NARROW - 1) / NARROW * NARROW;
  }

  /**
   * Returns the blocks of a whole matrix that has been packed, for this many rows of the left
   * operand.
   */
  static Source inPacked(float[] packed, int start, int rows, int columns, int leftRows) {
    return (block, firstRow, depth, firstColumn, width) -> {
      int stored = Math.min(DEPTH, rows - firstRow);
      int at = start + firstRow * wholePanels(columns) + firstColumn * stored;
      if (leftRows >= FEWEST_FOR_ALIGNING && paysToPack(leftRows, depth, width)) {
        float[] aligned = block.pack(stored, width);
        System.arraycopy(packed, at, aligned, block.origin, stored * wholePanels(width));
      } else {
        block.usePacked(packed, at, stored);
      }
    };
  }

  /** Where an element is in a packed block. */
  static int place(int row, int column, int depth) {
    return column / PANEL * PANEL * depth + row * PANEL + column % PANEL;
  }

  /**
   * Returns the scratch memory that the caller is to pack this block into, from {@link #origin} on.
   */
  float[] pack(int depth, int width) {
    int length = depth * wholePanels(width);
    boolean isAligned = Vectors.isEnabled() && length >= LEAST_FOR_PACKING;
    usePacked(AlignedScratch.array(isAligned ? Math.max(length, DEPTH * PANEL) : length), 0, depth);
    origin = isAligned ? AlignedScratch.place(trial) : 0;
    return array;
  }

  /** Packs a block that is in place, if this many rows of the left operand would repay that. */
  void packFor(int leftRows, int depth, int width) {
    if (paysToPack(leftRows, depth, width)) {
      float[] elements = array;
      int from = origin;
      int[] offsets = rows;
      float[] packed = pack(depth, width);
      Vectors.isolate(
          () ->
              VectorPacking.gather(
                  elements, from, offsets, depth, wholeTiles(width), PANEL, packed, origin));
    }
  }

  static boolean paysToPack(int leftRows, int depth, int width) {
    return Vectors.isEnabled()
        && leftRows >= FEWEST_FOR_PACKING
        && depth * wholeTiles(width) >= LEAST_FOR_PACKING;
  }

  /** Returns room for a strip of columns, or for a row, on their way into the block. */
  Storage strip() {
    if (strip == null) {
      strip = Storage.wrap(DType.FLOAT32, new float[STRIP * DEPTH]);
    }
    return strip;
  }

  boolean isPacked() {
    return rows == PACKED_ROWS;
  }

  void usePacked(float[] packed, int at, int depth) {
    array = packed;
    origin = at;
    rows = PACKED_ROWS;
    panelStep = depth * PANEL;
  }

  void useInPlace(float[] elements, int at, int[] offsets) {
    array = elements;
    origin = at;
    rows = offsets;
    panelStep = PANEL;
  }

  void useInPlace(float[] elements, int at, int rowStride, int depth) {
    ownRows = ownRows.length < depth ? new int[depth] : ownRows;
    for (int row = 0; row < depth; row++) {
      ownRows[row] = row * rowStride;
    }
    useInPlace(elements, at, ownRows);
  }
}
