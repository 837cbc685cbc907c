package dev.opsmith.aten.sampling;

import dev.opsmith.Generator;
import dev.opsmith.kernel.Parallel;

/**
 * Draws from a small {@link AliasTable} with a few random bits each. The leading bits of a fraction
 * nearly always settle its category; only where they do not is the rest of it drawn.
 */
final class GuideTable {
  private static final int BITS = 10;
  private static final int CELLS = 1 << BITS;
  private static final int DRAWS_PER_NUMBER = 4;
  private static final int REST = AliasTable.FRACTION_BITS - BITS;
  private static final byte UNSETTLED = -1;
  private static final double NANOS_PER_NUMBER = 4;

  private final AliasTable table;
  private final byte[] categories = new byte[CELLS];

  GuideTable(AliasTable table) {
    this.table = table;
    for (int cell = 0; cell < CELLS; cell++) {
      long first = (long) cell << REST;
      long last = first + (1L << REST) - 1;
      // Within a column, the category changes at most once.
      boolean isSettled =
          table.column(first) == table.column(last)
              && table.category(first) == table.category(last);
      categories[cell] = isSettled ? (byte) table.category(first) : UNSETTLED;
    }
  }

  /** Each category unsettles at most two cells, and each cell must be paid for. */
  static boolean suits(int categories, int draws) {
    return categories <= CELLS / 32 && draws >= 8 * CELLS;
  }

  void draw(long key, SampleOutput draws) {
    Parallel.forEach(
        (draws.count() - 1) / DRAWS_PER_NUMBER + 1,
        NANOS_PER_NUMBER,
        (from, to) -> draw(key, draws, from, to));
  }

  private void draw(long key, SampleOutput draws, int from, int to) {
    for (int number = from; number < to; number++) {
      long bits = Generator.bits(key, number);
      int first = number * DRAWS_PER_NUMBER;
      if (draws.count() - first < DRAWS_PER_NUMBER) {
        for (int i = first; i < draws.count(); i++, bits >>>= BITS) {
          draws.set(i, category(key, i, bits));
        }
      } else {
        draws.set(first, category(key, first, bits));
        draws.set(first + 1, category(key, first + 1, bits >>> BITS));
        draws.set(first + 2, category(key, first + 2, bits >>> (2 * BITS)));
        draws.set(first + 3, category(key, first + 3, bits >>> (3 * BITS)));
      }
    }
  }

  private int category(long key, int draw, long bits) {
    int cell = (int) bits & (CELLS - 1);
    // The rest comes from a negative position, which no other draw reads.
    return categories[cell] != UNSETTLED
        ? categories[cell]
        : table.category((long) cell << REST | Generator.bits(key, ~draw) >>> (Long.SIZE - REST));
  }
}
