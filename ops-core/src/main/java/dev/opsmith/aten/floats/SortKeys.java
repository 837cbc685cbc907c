package dev.opsmith.aten.floats;

import dev.opsmith.kernel.Line;

/** Reads elements as longs that are in the same order. */
public final class SortKeys {
  private SortKeys() {}

  /** Reads as {@link Line#read} does. A NaN is above every number, and -0.0 equals 0.0. */
  public static int read(
      Line line, long from, boolean isDescending, double[] scratch, long[] keys) {
    long flip = isDescending ? -1 : 0;
    boolean isFloating = line.dtype().isFloatingPoint();
    int count = isFloating ? line.read(from, scratch) : line.read(from, keys);
    for (int i = 0; i < count; i++) {
      keys[i] = (isFloating ? of(scratch[i]) : keys[i]) ^ flip;
    }
    return count;
  }

  public static long at(Line line, long index) {
    return line.dtype().isFloatingPoint() ? of(line.getDouble(index)) : line.getLong(index);
  }

  public static long of(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    long sign = bits >> 63;
    // Negating keeps the low zeros of a narrower dtype, which a radix sort then skips.
    return ((bits & Long.MAX_VALUE) ^ sign) - sign;
  }
}
