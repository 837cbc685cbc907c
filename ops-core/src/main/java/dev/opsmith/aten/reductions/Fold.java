package dev.opsmith.aten.reductions;

/** An associative way to combine elements, with loops in which the JIT sees no call. */
enum Fold {
  SUM,
  PROD,
  MAX,
  MIN;

  double apply(double a, double b) {
    return this == SUM
        ? a + b
        : this == PROD ? a * b : this == MAX ? Math.max(a, b) : Math.min(a, b);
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

  /** Combines one or more values. Four totals let the steps overlap. */
  double of(double[] values, int from, int count) {
    int end = from + count;
    int i = from + 1;
    double a = values[from];
    if (count >= 4) {
      double b = values[from + 1];
      double c = values[from + 2];
      double d = values[from + 3];
      for (i = from + 4; i < end - 3; i += 4) {
        a = apply(a, values[i]);
        b = apply(b, values[i + 1]);
        c = apply(c, values[i + 2]);
        d = apply(d, values[i + 3]);
      }
      a = apply(apply(a, b), apply(c, d));
    }
    for (; i < end; i++) {
      a = apply(a, values[i]);
    }
    return a;
  }

  long apply(long a, long b) {
    return this == SUM
        ? a + b
        : this == PROD ? a * b : this == MAX ? Math.max(a, b) : Math.min(a, b);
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

  /** Combines one or more values. Four totals let the steps overlap. */
  long of(long[] values, int from, int count) {
    int end = from + count;
    int i = from + 1;
    long a = values[from];
    if (count >= 4) {
      long b = values[from + 1];
      long c = values[from + 2];
      long d = values[from + 3];
      for (i = from + 4; i < end - 3; i += 4) {
        a = apply(a, values[i]);
        b = apply(b, values[i + 1]);
        c = apply(c, values[i + 2]);
        d = apply(d, values[i + 3]);
      }
      a = apply(apply(a, b), apply(c, d));
    }
    for (; i < end; i++) {
      a = apply(a, values[i]);
    }
    return a;
  }
}
