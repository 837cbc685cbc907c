package dev.opsmith.aten.sampling;

import dev.opsmith.Generator;
import java.util.Arrays;

/**
 * A tree of sums over a row's {@link PartialSums}: one pass to build, and a logarithmic walk for
 * each draw. It takes 0.4 bytes a category.
 *
 * <p>Each level of a walk uses a new random number, and a removal adds its ancestors' children up
 * again rather than subtracting. So no rounding error outlives the weight that caused it, and a
 * tiny weight is drawn exactly once the huge ones have gone.
 */
final class SumTree {
  private static final int FAN_OUT = 16;

  /** More random numbers than a walk down the tallest tree uses. */
  private static final int BITS_PER_DRAW = 16;

  /** Sums beyond these could overflow, or are too coarse to multiply by a random fraction. */
  private static final double HUGE = 0x1p1000;

  private static final double TINY = 0x1p-900;

  /** What overflowing weights are multiplied by; a row has fewer than 2^31 of them. */
  private static final double SHRINK = 0x1p-64;

  private final WeightRow weights;

  /** The cells' sums first, then each level of parents. The last has at most FAN_OUT sums. */
  private final double[][] levels;

  /** A bit for each weight of each cell, once anything is removed. */
  private int[] removed = {};

  private final double[] running;
  private double scale = 1;

  SumTree(WeightRow weights) {
    this.weights = weights;
    int cells = PartialSums.count(weights.length);
    int height = 1;
    for (int size = cells; size > FAN_OUT; size = parents(size)) {
      height++;
    }
    levels = new double[height][];
    for (int level = 0, size = cells; level < height; level++, size = parents(size)) {
      levels[level] = new double[size];
    }
    running = new double[Math.min(weights.length, PartialSums.DEPTH)];
  }

  /**
   * Sums the current row. False says that a weight is negative or not finite, or that the sum
   * overflowed, in which case {@link #shrink} mends the tree.
   */
  boolean build() {
    scale = 1;
    Arrays.fill(removed, 0);
    boolean negative = weights.sumCells(levels[0]);
    sumParents();
    return !negative && total() <= HUGE;
  }

  void shrink() {
    rescale(SHRINK);
  }

  /** The sum of the weights that are left, each times {@link #scale}. */
  double total() {
    return sum(levels[levels.length - 1], 0);
  }

  double scale() {
    return scale;
  }

  void drawWithReplacement(long key, SampleOutput draws) {
    for (int i = 0; i < draws.count(); i++) {
      draws.set(i, draw(key, i));
    }
  }

  void drawDistinct(long key, SampleOutput draws) {
    int last = draws.count() - 1;
    if (last > 0 && removed.length == 0) {
      removed = new int[levels[0].length];
    }
    for (int i = 0; i <= last; i++) {
      // Shrinking rounded the tiniest weights to zero. They count again once the huge ones are
      // gone.
      if (scale != 1 && total() < 1 / TINY) {
        rescale(1);
      }
      int position = draw(key, i);
      draws.set(i, position);
      if (i < last) {
        remove(position);
      }
    }
  }

  private int draw(long key, int draw) {
    long counter = (long) draw * BITS_PER_DRAW;
    int node = 0;
    for (int level = levels.length - 1; level >= 0; level--) {
      int first = node * FAN_OUT;
      int count = Math.min(FAN_OUT, levels[level].length - first);
      double sum = 0;
      for (int i = 0; i < count; i++) {
        running[i] = sum += levels[level][first + i];
      }
      node = first + pick(count, Generator.bits(key, counter++));
    }
    int depth = runThroughCell(node);
    return PartialSums.first(node) + PartialSums.LANES * pick(depth, Generator.bits(key, counter));
  }

  /** The first of {@code count} running sums that exceeds a random fraction of the last. */
  private int pick(int count, long bits) {
    double boost = running[count - 1] < TINY ? 1 / TINY : 1;
    double target = (bits >>> 11) * 0x1p-53 * (running[count - 1] * boost);
    // Counting signs has no branch to mispredict. A zero weight repeats a sum, so it is never
    // first.
    long exceeding = 0;
    for (int i = 0; i < count; i++) {
      exceeding += Double.doubleToRawLongBits(target - running[i] * boost) >>> 63;
    }
    return count - (int) exceeding;
  }

  /** Fills the running sums of a cell's remaining weights, and returns how many there are. */
  private int runThroughCell(int cell) {
    int first = PartialSums.first(cell);
    int depth = PartialSums.depth(cell, weights.length);
    int gone = removed.length == 0 ? 0 : removed[cell];
    double sum = 0;
    for (int i = 0; i < depth; i++) {
      running[i] = sum += weights.get(first + i * PartialSums.LANES) * (scale * (~gone >>> i & 1));
    }
    return depth;
  }

  private void remove(int position) {
    int node = position / PartialSums.BLOCK * PartialSums.LANES + position % PartialSums.LANES;
    removed[node] |= 1 << (position % PartialSums.BLOCK / PartialSums.LANES);
    levels[0][node] = running[runThroughCell(node) - 1];
    for (int level = 1; level < levels.length; level++) {
      node /= FAN_OUT;
      levels[level][node] = sum(levels[level - 1], node * FAN_OUT);
    }
  }

  private void rescale(double newScale) {
    scale = newScale;
    for (int cell = 0; cell < levels[0].length; cell++) {
      levels[0][cell] = running[runThroughCell(cell) - 1];
    }
    sumParents();
  }

  private void sumParents() {
    for (int level = 1; level < levels.length; level++) {
      for (int node = 0; node < levels[level].length; node++) {
        levels[level][node] = sum(levels[level - 1], node * FAN_OUT);
      }
    }
  }

  private static double sum(double[] children, int first) {
    double sum = 0;
    for (int i = first, end = Math.min(first + FAN_OUT, children.length); i < end; i++) {
      sum += children[i];
    }
    return sum;
  }

  private static int parents(int children) {
    return (children + FAN_OUT - 1) / FAN_OUT;
  }
}
