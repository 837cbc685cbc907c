package dev.opsmith.benchmarks;

import java.io.IOException;
import java.util.Arrays;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Measures the sides of a comparison in turn, {@code -Drounds} times. Other tenants only ever add
 * time, and seldom to the same side in each round.
 */
final class Rounds {
  /** Returns nanoseconds. */
  interface Side {
    double measure() throws IOException, InterruptedException, RunnerException;
  }

  static final int COUNT = Math.max(1, Integer.getInteger("rounds", 1));

  private Rounds() {}

  static double[] fastest(Side... sides) throws IOException, InterruptedException, RunnerException {
    double[] fastest = new double[sides.length];
    Arrays.fill(fastest, Double.POSITIVE_INFINITY);
    for (int round = 0; round < COUNT; round++) {
      for (int i = 0; i < sides.length; i++) {
        fastest[i] = Math.min(fastest[i], sides[i].measure());
      }
    }
    return fastest;
  }
}
