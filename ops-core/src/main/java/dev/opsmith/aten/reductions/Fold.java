package dev.opsmith.aten.reductions;

import dev.opsmith.aten.floats.DoubleLanes;
import dev.opsmith.kernel.Row;

/** An associative way to combine elements, with loops in which the JIT sees no call. */
enum Fold {
  SUM,
  PROD,
  MAX,
  MIN;

  private double extreme(double a, double b) {
    return this == MAX ? Math.max(a, b) : Math.min(a, b);
  }

  /**
   * Combines each value with the total at its position. The arrays share their index, so that C2
   * vectorizes the loops.
   */
  void accumulate(double[] totals, double[] values, int count) {
    switch (this) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          totals[i] = totals[i] + values[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < count; i++) {
          totals[i] = totals[i] * values[i];
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          totals[i] = Math.max(totals[i], values[i]);
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          totals[i] = Math.min(totals[i], values[i]);
        }
      }
    }
  }

  /** Combines one or more values. */
  double of(double[] values, int from, int count, DoubleLanes lanes) {
    if (this == SUM) {
      return lanes.sum(values, from, count);
    } else if (this == PROD) {
      return lanes.product(values, from, count);
    }
    double total = values[from];
    int i = from + 1;
    // Combining pairs first lets the steps overlap.
    for (; i < from + count - 3; i += 4) {
      total =
          extreme(
              total,
              extreme(extreme(values[i], values[i + 1]), extreme(values[i + 2], values[i + 3])));
    }
    for (; i < from + count; i++) {
      total = extreme(total, values[i]);
    }
    return total;
  }

  /** Combines a row of floats. A product is never taken in floats. */
  double of(Row row) {
    return this == SUM ? row.sum() : this == MAX ? row.max() : row.min();
  }

  /** Does for floats what the other forms do. A product is never taken in floats. */
  void accumulate(float[] totals, float[] values, int count) {
    if (this == SUM) {
      for (int i = 0; i < count; i++) {
        totals[i] = totals[i] + values[i];
      }
    } else if (this == MAX) {
      for (int i = 0; i < count; i++) {
        totals[i] = Math.max(totals[i], values[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        totals[i] = Math.min(totals[i], values[i]);
      }
    }
  }

  /**
   * Combines each value with the total at its position. The arrays share their index, so that C2
   * vectorizes the loops.
   */
  void accumulate(long[] totals, long[] values, int count) {
    switch (this) {
      case SUM -> {
        for (int i = 0; i < count; i++) {
          totals[i] = totals[i] + values[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < count; i++) {
          totals[i] = totals[i] * values[i];
        }
      }
      case MAX -> {
        for (int i = 0; i < count; i++) {
          totals[i] = Math.max(totals[i], values[i]);
        }
      }
      case MIN -> {
        for (int i = 0; i < count; i++) {
          totals[i] = Math.min(totals[i], values[i]);
        }
      }
    }
  }

  /** Combines one or more values. */
  long of(long[] values, int from, int count) {
    long total = values[from];
    if (this == SUM) {
      for (int i = from + 1; i < from + count; i++) {
        total += values[i];
      }
    } else if (this == PROD) {
      for (int i = from + 1; i < from + count; i++) {
        total *= values[i];
      }
    } else {
      // A new extreme is rare, so a branch is faster than a chain of comparisons.
      boolean isMax = this == MAX;
      for (int i = from + 1; i < from + count; i++) {
        if (isMax ? values[i] > total : values[i] < total) {
          total = values[i];
        }
      }
    }
    return total;
  }
}
