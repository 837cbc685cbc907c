package dev.opsmith.aten.layers;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;

/**
 * The elements that each position of a resized dimension reads, and their weights. Each table has a
 * row for each tap, and a column for each position.
 */
record Taps(int dim, Tensor sources, Tensor weights) {
  /** Takes how far apart in the input two neighbouring positions of the result are. */
  static Taps of(
      Tensor input, int dim, long size, double step, Filter filter, boolean alignCorners) {
    boolean isBytes = input.dtype() == DType.UINT8 && filter.taps > 1;
    DType precision = isBytes || input.dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
    // Which element is nearest turns on rounding, so positions have the precision that PyTorch's
    // do.
    double rounded = precision == DType.FLOAT64 ? step : (float) step;
    long count =
        filter.isSmooth()
            ? Math.min(input.size(dim), (long) Math.ceil(filter.taps * Math.max(1, rounded)) + 1)
            : filter.taps;
    // On the Meta device the tables may be of any size, and are never filled.
    Device home = input.device().equals(Device.META) ? Device.META : Device.CPU;
    Taps taps =
        new Taps(
            dim,
            Outputs.allocateOn(home, DType.INT64, count, size),
            Outputs.allocateOn(home, precision, count, size));
    if (home.equals(Device.CPU)) {
      for (int i = 0; i < size; i++) {
        if (filter.isSmooth()) {
          taps.setSmooth(i, input.size(dim), rounded, filter);
        } else {
          taps.set(i, input.size(dim), rounded, filter, alignCorners);
        }
      }
      if (isBytes) {
        toFixedPoint(taps.weights.storage().doubles(), taps.sources.storage().longs(), (int) size);
      }
    }
    return taps;
  }

  int count() {
    return (int) sources.size(0);
  }

  long size() {
    return sources.size(1);
  }

  private void set(int i, long length, double step, Filter filter, boolean alignCorners) {
    double centre = step * (alignCorners || filter == Filter.FLOOR ? i : i + 0.5);
    double position = filter.taps == 1 ? (float) centre : alignCorners ? centre : centre - 0.5;
    for (int tap = 0; tap < filter.taps; tap++) {
      long source = (long) Math.floor(position) - (filter.taps - 1) / 2 + tap;
      put(
          tap,
          i,
          Math.max(0, Math.min(source, length - 1)),
          filter.taps == 1 ? 1 : filter.weight(position - (double) source));
    }
  }

  /** The weights of what falls off an edge are shared among the rest. */
  private void setSmooth(int i, long length, double step, Filter filter) {
    double centre = step * (i + 0.5);
    double width = Math.max(1, step);
    long first = Math.min(length - 1, Math.max(0, (long) (centre - width * filter.taps / 2 + 0.5)));
    double[] shares = new double[count()];
    Arrays.setAll(
        shares,
        tap ->
            first + tap < length
                ? filter.weight(((double) (first + tap) + 0.5 - centre) / width)
                : 0);
    double total = Arrays.stream(shares).sum();
    long source = first;
    for (int tap = 0; tap < shares.length; tap++) {
      // A spare tap reads no new element, which might be a NaN.
      source = shares[tap] == 0 ? source : first + tap;
      put(tap, i, source, total == 0 ? 0 : shares[tap] / total);
    }
  }

  private void put(int tap, int i, long source, double weight) {
    sources.storage().setLong(tap * (int) size() + i, source);
    weights.storage().setDouble(tap * (int) size() + i, weight);
  }

  /**
   * Rounds the weights of an image of bytes to the 16 bits that PyTorch gives them, so that the
   * pixels agree.
   */
  private static void toFixedPoint(double[] weights, long[] sources, int size) {
    // Taps that fall off an edge read one pixel, and are one weight.
    for (int i = weights.length - 1; i >= size; i--) {
      if (sources[i] == sources[i - size]) {
        weights[i - size] += weights[i];
        weights[i] = 0;
      }
    }
    double largest = Arrays.stream(weights).max().orElseThrow();
    double unit = 1;
    while (Math.round(largest * 2 * unit) <= Short.MAX_VALUE) {
      unit *= 2;
    }
    for (int i = 0; i < weights.length; i++) {
      weights[i] =
          Math.copySign((double) Math.round(Math.abs(weights[i]) * unit), weights[i]) / unit;
    }
  }
}
