package dev.opsmith.aten.sampling;

import dev.opsmith.Generator;
import dev.opsmith.kernel.Parallel;

/**
 * Walker's alias method, built as Vose does: linear set-up, then one random number and one load for
 * each draw. It takes 12 bytes a category.
 *
 * <p>Every category has a column of equal height, which it shares with at most one other. Weights
 * are first rounded down to whole units of 2^-61 of their sum, so the sharing is exact and a zero
 * stays a zero.
 */
final class AliasTable {
  static final int FRACTION_BITS = 63;

  private static final double UNITS = 0x1p61;
  private static final double NANOS_PER_DRAW = 2;
  private static final int BATCH = 128;

  /** The columns that fit in a second-level cache. */
  private static final int MOST_IN_CACHE = 1 << 16;

  /**
   * First a category's units. Then its share of its column as a 63-bit fraction, with the other
   * category in the low bits.
   */
  private final long[] columns;

  /**
   * The categories with less than a column's worth from the front, and the others from the back.
   */
  private final int[] order;

  private final long indexMask;
  private long height;

  AliasTable(int categories) {
    this.columns = new long[categories];
    this.order = new int[categories];
    this.indexMask = SampleOutput.indexMask(categories);
  }

  /**
   * Builds the table for weights that add up to about {@code total} when multiplied by {@code
   * scale}.
   */
  void build(WeightRow weights, double scale, double total) {
    // Dividing by a tiny total would overflow, so both are raised first.
    double boost = total < 0x1p-900 ? 0x1p900 : 1;
    height = quantize(weights, scale * boost, UNITS / (total * boost)) / columns.length;
    share(partition());
  }

  void draw(long key, SampleOutput draws) {
    Parallel.forEach(draws.count(), NANOS_PER_DRAW, (from, to) -> draw(key, draws, from, to));
  }

  /** The whole part of a 63-bit fraction times the count. */
  long column(long fraction) {
    return Math.multiplyHigh(fraction, 2L * columns.length);
  }

  /** The rest of that product is the level in the column, which chooses between its two. */
  int category(long fraction) {
    long column = column(fraction);
    return category(fraction, column, columns[(int) column]);
  }

  private int category(long fraction, long column, long entry) {
    long level = (fraction * 2 * columns.length) >>> 1 | indexMask;
    long isOwn = (level - entry) >> 63;
    return (int) ((entry ^ ((entry ^ column) & isOwn)) & indexMask);
  }

  private void draw(long key, SampleOutput draws, int from, int to) {
    int start = from;
    if (columns.length > MOST_IN_CACHE) {
      long[] fractions = new long[BATCH];
      long[] entries = new long[BATCH];
      for (; start <= to - BATCH; start += BATCH) {
        drawBatch(key, draws, start, fractions, entries);
      }
    }
    drawSingly(key, draws, start, to);
  }

  private void drawSingly(long key, SampleOutput draws, int from, int to) {
    for (int i = from; i < to; i++) {
      draws.set(i, category(Generator.bits(key, i) >>> 1));
    }
  }

  /** The table is read in a loop of its own, short enough for dozens of cache misses to overlap. */
  private void drawBatch(
      long key, SampleOutput draws, int start, long[] fractions, long[] entries) {
    for (int i = 0; i < BATCH; i++) {
      fractions[i] = Generator.bits(key, start + i) >>> 1;
    }
    for (int i = 0; i < BATCH; i++) {
      entries[i] = columns[(int) column(fractions[i])];
    }
    for (int i = 0; i < BATCH; i++) {
      draws.set(start + i, category(fractions[i], column(fractions[i]), entries[i]));
    }
  }

  private long quantize(WeightRow weights, double scale, double unitsPerWeight) {
    long total = 0;
    for (int i = 0; i < columns.length; i++) {
      long units = (long) (weights.get(i) * scale * unitsPerWeight);
      columns[i] = units;
      total += units;
    }
    return total;
  }

  /**
   * Returns how many categories are short of a column. Random weights would mispredict a branch.
   */
  private int partition() {
    int front = 0;
    int back = order.length - 1;
    for (int i = 0; i < order.length; i++) {
      int isShort = (int) ((columns[i] - height) >>> 63);
      order[front] = i;
      order[back] = i;
      front += isShort;
      back += isShort - 1;
    }
    return front;
  }

  /**
   * The height was rounded down, so the tall categories cannot run out before the short ones do.
   */
  private void share(int shortCount) {
    double toFraction = 0x1p63 / (double) height;
    int next = order.length - 1;
    int donor = order[next];
    long left = columns[donor];
    for (int i = 0; i < shortCount; i++) {
      int category = order[i];
      long units = columns[category];
      columns[category] = entry(units * toFraction, donor);
      left -= height - units;
      while (left < height) {
        int successor = order[--next];
        columns[donor] = entry(left * toFraction, successor);
        left += columns[successor] - height;
        donor = successor;
      }
    }
    for (; next >= shortCount; next--) {
      columns[order[next]] = entry(0, order[next]);
    }
  }

  private long entry(double ownShare, int other) {
    return ((long) ownShare & ~indexMask) | other;
  }
}
