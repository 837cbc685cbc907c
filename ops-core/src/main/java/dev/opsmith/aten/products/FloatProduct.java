package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.OperandBlock.DEPTH;
import static dev.opsmith.aten.products.OperandBlock.PANEL;
import static dev.opsmith.aten.products.OperandBlock.ROWS;
import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.kernel.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Adds products of float32 or half matrices to a result, after Goto and van de Geijn (2008): a
 * block of the right operand stays in the second-level cache, a few rows of the left in the first,
 * and a tile of sums in registers. An instance is one thread's scratch memory.
 *
 * <p>Each element gets one sum for each block, taken term by term. So it is the same whichever
 * loop, tile or thread computes it.
 */
public final class FloatProduct {
  /** Fewer rows than this would leave most of a tile idle, and are done one by one. */
  static final int FEW_ROWS = 3;

  /** A half result is summed in float32, this many rows at a time. */
  private static final int ROWS_OF_HALVES = 100 * ROWS;

  /**
   * Gives a product some rows of its left operand, with {@link OperandBlock#DEPTH} places for each.
   */
  interface Factors {
    void load(int firstRow, int height, int start, int depth, float[] factors);
  }

  final OperandBlock block = new OperandBlock(this::tryTile);

  private final boolean usesVectors;

  private final float[] factors = Scratch.FACTORS.floats(ROWS * DEPTH);
  private float[] totals = {};
  private float[] sums = Scratch.EDGE.floats(Math.max(ROWS * PANEL, OperandBlock.WIDTH));
  private float[][] terms = {};

  public FloatProduct() {
    this(Vectors.isEnabled());
  }

  FloatProduct(boolean usesVectors) {
    this.usesVectors = usesVectors;
  }

  /** Adds {@code left * right} to {@code out}, whose columns are adjacent, on this thread. */
  public void add(
      FloatMatrix left, FloatMatrix right, FloatMatrix out, int rows, int depth, int columns) {
    add(left, right.blocks(rows), out, rows, depth, columns);
  }

  /** Does the same for the first rows and columns of an operand that serves several products. */
  public void add(
      FloatMatrix left, PackedMatrix right, FloatMatrix out, int rows, int depth, int columns) {
    add(left, right.blocks(rows), out, rows, depth, columns);
  }

  private void add(
      FloatMatrix left,
      OperandBlock.Source source,
      FloatMatrix out,
      int rows,
      int depth,
      int columns) {
    for (int column = 0; column < columns; column += OperandBlock.WIDTH) {
      add(left, source, out, rows, depth, column, Math.min(OperandBlock.WIDTH, columns - column));
    }
  }

  void add(
      FloatMatrix left,
      OperandBlock.Source right,
      FloatMatrix out,
      int rows,
      int depth,
      int firstColumn,
      int width) {
    if (!out.isHalf()) {
      addBlocks(left, right, out.from(0, firstColumn), rows, depth, firstColumn, width);
      return;
    }
    totals = atLeast(totals, Math.min(rows, ROWS_OF_HALVES) * width);
    FloatMatrix wide = new FloatMatrix(Storage.wrap(DType.FLOAT32, totals), 0, width, 1);
    for (int row = 0; row < rows; row += ROWS_OF_HALVES) {
      int height = Math.min(ROWS_OF_HALVES, rows - row);
      out.from(row, firstColumn).copyTo(wide, height, width);
      addBlocks(left.fromRow(row), right, wide, height, depth, firstColumn, width);
      wide.copyTo(out.from(row, firstColumn), height, width);
    }
  }

  private void addBlocks(
      FloatMatrix left,
      OperandBlock.Source right,
      FloatMatrix out,
      int rows,
      int depth,
      int firstColumn,
      int width) {
    for (long start = 0; start < depth; start += DEPTH) {
      int count = (int) Math.min(DEPTH, depth - start);
      right.load(block, (int) start, count, firstColumn, width);
      addBlock(
          left,
          (int) start,
          rows,
          count,
          width,
          out.storage().floats(),
          out.offset(),
          out.rowStride());
    }
  }

  /** Adds the product of the loaded block with the left operand's columns from {@code start} on. */
  void addBlock(
      FloatMatrix left,
      int start,
      int rows,
      int depth,
      int width,
      float[] out,
      int at,
      int stride) {
    addBlock(left::loadFactors, 0, start, rows, depth, width, null, 0, out, at, stride);
  }

  /**
   * Sets some rows and columns of {@code out} to a bias plus the product. It rounds as if the bias
   * had been copied there first.
   *
   * @param biasAt where the first of these columns has its bias
   */
  void set(
      Factors left,
      int firstRow,
      int rows,
      OperandBlock.Source right,
      int depth,
      int firstColumn,
      int width,
      float[] bias,
      int biasAt,
      FloatMatrix out) {
    for (long start = 0; start < depth; start += DEPTH) {
      int count = (int) Math.min(DEPTH, depth - start);
      right.load(block, (int) start, count, firstColumn, width);
      addBlock(
          left,
          firstRow,
          (int) start,
          rows,
          count,
          width,
          start == 0 ? bias : null,
          biasAt,
          out.storage().floats(),
          out.at(firstRow, firstColumn),
          out.rowStride());
    }
  }

  /** Adds to the bias if there is one, and otherwise to what {@code out} holds. */
  private void addBlock(
      Factors left,
      int firstRow,
      int start,
      int rows,
      int depth,
      int width,
      float @Nullable [] bias,
      int biasAt,
      float[] out,
      int at,
      int stride) {
    sums = atLeast(sums, OperandBlock.wholePanels(width));
    if (!usesVectors) {
      loadTerms(depth, width);
    }
    float[] addends = bias == null ? out : bias;
    int step = bias == null ? stride : 0;
    for (int row = 0, height; row < rows; row += height) {
      boolean isTiled = usesVectors && (block.isPacked() ? rows - row : rows) >= FEW_ROWS;
      height = isTiled ? Math.min(ROWS, rows - row) : 1;
      int from = bias == null ? at + row * stride : biasAt;
      left.load(firstRow + row, height, start, depth, factors);
      if (isTiled) {
        addTiles(height, depth, width, addends, from, step, out, at + row * stride, stride);
      } else {
        Arrays.fill(sums, 0, width, 0);
        if (usesVectors && block.isPacked()) {
          sumPacked(depth, width);
        } else if (usesVectors) {
          sumInPlace(depth, width);
        } else {
          sumScalar(depth, width);
        }
        for (int i = 0, to = at + row * stride; i < width; i++) {
          out[to + i] = addends[from + i] + sums[i];
        }
      }
    }
  }

  private void addTiles(
      int height,
      int depth,
      int width,
      float[] addends,
      int from,
      int step,
      float[] out,
      int at,
      int stride) {
    for (int column = 0, origin = block.origin;
        column < width;
        column += PANEL, origin += block.panelStep) {
      int count = Math.min(PANEL, width - column);
      if (height == ROWS && count == OperandBlock.wholeTiles(count)) {
        addTile(depth, origin, count, addends, from + column, step, out, at + column, stride);
        continue;
      }
      // At an edge, the tile is computed whole, and what lies beyond is thrown away.
      for (int row = 0; row < height; row++) {
        System.arraycopy(addends, from + row * step + column, sums, row * PANEL, count);
      }
      addTile(depth, origin, count, sums, 0, PANEL, sums, 0, PANEL);
      for (int row = 0; row < height; row++) {
        System.arraycopy(sums, row * PANEL, out, at + row * stride + column, count);
      }
    }
  }

  private void tryTile(int origin) {
    addTile(DEPTH, origin, PANEL, sums, 0, PANEL, sums, 0, PANEL);
  }

  private void addTile(
      int depth,
      int origin,
      int columns,
      float[] addends,
      int from,
      int step,
      float[] out,
      int at,
      int stride) {
    if (columns > OperandBlock.NARROW) {
      WideTile.add(factors, depth, block, origin, addends, from, step, out, at, stride);
    } else {
      NarrowTile.add(factors, depth, block, origin, addends, from, step, out, at, stride);
    }
  }

  private void sumInPlace(int depth, int width) {
    float[] array = block.array;
    int done =
        Vectors.isolate(
            () ->
                VectorRows.addInFours(
                    factors, depth, array, block.origin, block.rows, sums, width));
    for (int term = done < width ? 0 : depth - depth % 4; term < depth; term++) {
      for (int i = term < depth - depth % 4 ? done : 0, from = block.origin + block.rows[term];
          i < width;
          i++) {
        sums[i] = fma(factors[term], array[from + i], sums[i]);
      }
    }
  }

  private void sumPacked(int depth, int width) {
    Vectors.isolate(
        () ->
            VectorRows.sumPacked(
                factors, depth, block.array, block.origin, block.panelStep, sums, width));
  }

  /** Each row is an array of its own: C2 only vectorizes a loop whose arrays share their index. */
  private void loadTerms(int depth, int width) {
    if (terms.length < depth || terms[0].length < width) {
      terms = new float[depth][width];
    }
    int step = block.isPacked() ? PANEL : width;
    for (int term = 0; term < depth; term++) {
      for (int column = 0; column < width; column += step) {
        int from = block.origin + column / PANEL * block.panelStep + block.rows[term];
        System.arraycopy(block.array, from, terms[term], column, Math.min(step, width - column));
      }
    }
  }

  private void sumScalar(int depth, int width) {
    float[] own = sums;
    for (int term = 0; term < depth; term++) {
      float factor = factors[term];
      float[] row = terms[term];
      for (int i = 0; i < width; i++) {
        own[i] = fma(factor, row[i], own[i]);
      }
    }
  }

  private static float[] atLeast(float[] array, int length) {
    return array.length < length ? new float[length] : array;
  }
}
