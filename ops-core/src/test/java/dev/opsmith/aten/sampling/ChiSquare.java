package dev.opsmith.aten.sampling;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.Arrays;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;

/** Pearson's test. Every use is seeded, so none fails by chance from one run to the next. */
public final class ChiSquare {
  private static final double SIGNIFICANCE = 1e-4;
  private static final double LEAST_EXPECTED = 10;

  private ChiSquare() {}

  /** Asserts that the draws follow the weights, and that no zero weight was drawn. */
  public static void assertFollows(long[] draws, double[] weights) {
    assertWithMessage("p-value").that(pValue(draws, weights)).isGreaterThan(SIGNIFICANCE);
  }

  static double pValue(long[] draws, double[] weights) {
    long[] counts = new long[weights.length];
    for (long draw : draws) {
      assertWithMessage("weight of %s", draw).that(weights[(int) draw]).isGreaterThan(0);
      counts[(int) draw]++;
    }
    double total = Arrays.stream(weights).sum();
    double statistic = 0;
    int bins = 0;
    double expected = 0;
    double observed = 0;
    double left = draws.length;
    // Neighbours are pooled until enough is expected of them, and of those still to come.
    for (int i = 0; i < weights.length; i++) {
      double share = weights[i] / total * draws.length;
      expected += share;
      left -= share;
      observed += (double) counts[i];
      if (i == weights.length - 1 || (expected >= LEAST_EXPECTED && left >= LEAST_EXPECTED)) {
        statistic += (observed - expected) * (observed - expected) / expected;
        bins++;
        expected = 0;
        observed = 0;
      }
    }
    return 1 - new ChiSquaredDistribution(bins - 1).cumulativeProbability(statistic);
  }
}
