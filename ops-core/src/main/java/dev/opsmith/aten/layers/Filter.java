package dev.opsmith.aten.layers;

/** How an element of a resized tensor is made from the elements near its position. */
enum Filter {
  FLOOR(1),
  NEAREST(1),
  LINEAR(2),
  CUBIC(4),
  SMOOTH_LINEAR(2),
  SMOOTH_CUBIC(4);

  /** How many elements it reads, unless it is widened. */
  final int taps;

  Filter(int taps) {
    this.taps = taps;
  }

  /** Returns whether it is widened by as much as the tensor shrinks. */
  boolean isSmooth() {
    return this == SMOOTH_LINEAR || this == SMOOTH_CUBIC;
  }

  double weight(double distance) {
    double x = Math.abs(distance);
    double slope = this == CUBIC ? -0.75 : -0.5;
    if (x >= taps / 2.0) {
      return 0;
    } else if (taps == 2) {
      return 1 - x;
    }
    return x <= 1
        ? ((slope + 2) * x - (slope + 3)) * x * x + 1
        : (((x - 5) * x + 8) * x - 4) * slope;
  }
}
