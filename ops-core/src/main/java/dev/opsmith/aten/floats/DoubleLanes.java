package dev.opsmith.aten.floats;

import dev.opsmith.kernel.Vectors;
import java.util.Arrays;

/**
 * Sums, products and dot products of doubles that lie side by side. Each is taken in sixteen lanes,
 * so it is the same whatever the vectors' width. An instance is one thread's scratch memory.
 */
public final class DoubleLanes {
  static final int LANES = 16;

  /** Fewer values than this are combined one after another. */
  private static final int FEWEST = 4 * LANES;

  private final double[] lanes = new double[LANES];

  /** Returns the sum of some values. */
  public double sum(double[] x, int at, int length) {
    int count = inLanes(length);
    if (count > 0 && Vectors.isEnabled()) {
      Vectors.isolate(() -> VectorDoubleLanes.sum(x, at, count, lanes));
    } else if (count > 0) {
      Arrays.fill(lanes, 0);
      for (int i = 0; i < count; i++) {
        lanes[i % LANES] += x[at + i];
      }
    }
    double total = count > 0 ? sumOfLanes() : 0;
    for (int i = count; i < length; i++) {
      total += x[at + i];
    }
    return total;
  }

  /** Returns the product of some values. */
  public double product(double[] x, int at, int length) {
    int count = inLanes(length);
    if (count > 0 && Vectors.isEnabled()) {
      Vectors.isolate(() -> VectorDoubleLanes.product(x, at, count, lanes));
    } else if (count > 0) {
      Arrays.fill(lanes, 1);
      for (int i = 0; i < count; i++) {
        lanes[i % LANES] *= x[at + i];
      }
    }
    double total = 1;
    for (int lane = 0; count > 0 && lane < LANES; lane++) {
      total *= lanes[lane];
    }
    for (int i = count; i < length; i++) {
      total *= x[at + i];
    }
    return total;
  }

  /** Returns the sum of the products of two stretches of values. */
  public double dot(double[] x, int xAt, double[] y, int yAt, int length) {
    int count = inLanes(length);
    if (count > 0 && Vectors.isEnabled()) {
      Vectors.isolate(() -> VectorDoubleLanes.dot(x, xAt, y, yAt, count, lanes));
    } else if (count > 0) {
      Arrays.fill(lanes, 0);
      for (int i = 0; i < count; i++) {
        lanes[i % LANES] += x[xAt + i] * y[yAt + i];
      }
    }
    double total = count > 0 ? sumOfLanes() : 0;
    for (int i = count; i < length; i++) {
      total += x[xAt + i] * y[yAt + i];
    }
    return total;
  }

  private static int inLanes(int length) {
    return length < FEWEST ? 0 : length - length % LANES;
  }

  private double sumOfLanes() {
    double total = 0;
    for (int i = 0; i < LANES; i += 4) {
      total += (lanes[i] + lanes[i + 1]) + (lanes[i + 2] + lanes[i + 3]);
    }
    return total;
  }
}
