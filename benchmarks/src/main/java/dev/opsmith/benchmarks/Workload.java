package dev.opsmith.benchmarks;

import java.util.SplittableRandom;

/** The calls to multinomial that are measured, and the speed over PyTorch's that each aims at. */
public enum Workload {
  TOKEN("1 of 50,257", 1, 50_257, 1, false, 100),
  BATCH("1 from each of 64 x 50,257", 64, 50_257, 1, false, 100),
  DICE("200,000 of 4", 1, 4, 200_000, true, 5),
  RESAMPLE("1M of 1M", 1, 1_000_000, 1_000_000, true, 10),
  DISTINCT("1,000 distinct of 1M", 1, 1_000_000, 1_000, false, 20),
  SHUFFLE("1M distinct of 1M", 1, 1_000_000, 1_000_000, false, 1);

  final String title;
  final int rows;
  final int categories;
  final int draws;
  final boolean replacement;
  final int goal;

  Workload(String title, int rows, int categories, int draws, boolean replacement, int goal) {
    this.title = title;
    this.rows = rows;
    this.categories = categories;
    this.draws = draws;
    this.replacement = replacement;
    this.goal = goal;
  }

  /** Uniformly random weights, the same on every call. */
  float[] weights() {
    SplittableRandom random = new SplittableRandom(1);
    float[] weights = new float[rows * categories];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (1 - random.nextDouble());
    }
    return weights;
  }
}
