package dev.opsmith.aten.factories;

import dev.opsmith.Generator;

/** The draws of one element, from distributions that need several random numbers for it. */
final class Variates {
  /** Up to this mean or count, the events are drawn one by one. */
  private static final int FEW = 16;

  private final long key;
  private long used;

  Variates(long key) {
    this.key = key;
  }

  /** This is Marsaglia and Tsang's method. */
  double gamma(double shape) {
    if (shape < 1) {
      return gamma(shape + 1) * StrictMath.pow(uniform(), 1 / shape);
    }
    double centre = shape - 1.0 / 3;
    while (Double.isFinite(shape)) {
      double x = Ziggurat.draw(Generator.bits(key, used++));
      double root = 1 + x / Math.sqrt(9 * centre);
      double cube = root * root * root;
      double u = uniform();
      if (root > 0
          && (u < 1 - 0.0331 * x * x * x * x
              || StrictMath.log(u) < x * x / 2 + centre * (1 - cube + StrictMath.log(cube)))) {
        return centre * cube;
      }
    }
    return shape;
  }

  /** Skips many events at once, since the time until the n-th has a gamma distribution. */
  double poisson(double mean) {
    if (mean > FEW) {
      double events = Math.floor(mean * 7 / 8);
      double time = gamma(events);
      return Double.isInfinite(mean)
          ? mean
          : time < mean ? events + poisson(mean - time) : binomial(events - 1, mean / time);
    }
    int events = 0;
    double limit = StrictMath.exp(-mean);
    for (double product = uniform(); product > limit; product *= uniform()) {
      events++;
    }
    return events;
  }

  /** Halves the trials, since the middle one of their uniform numbers has a beta distribution. */
  double binomial(double trials, double p) {
    if (!(p > 0 && p < 1 && Double.isFinite(trials))) {
      return p <= 0 ? 0 : p >= 1 ? trials : trials + p;
    } else if (trials > FEW) {
      double lower = Math.floor(trials / 2) + 1;
      double below = gamma(lower);
      double middle = below / (below + gamma(trials + 1 - lower));
      return middle >= p
          ? binomial(lower - 1, p / middle)
          : lower + binomial(trials - lower, (p - middle) / (1 - middle));
    }
    int successes = 0;
    for (int i = 0; i < trials; i++) {
      successes += uniform() < p ? 1 : 0;
    }
    return successes;
  }

  private double uniform() {
    return Draws.fraction(Generator.bits(key, used++));
  }
}
