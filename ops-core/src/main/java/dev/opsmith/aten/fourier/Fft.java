package dev.opsmith.aten.fourier;

import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/**
 * The forward transform of one length, in O(n log n). It is Stockham's algorithm if the length has
 * only small prime factors, and otherwise Bluestein's convolution of a length that has.
 */
final class Fft {
  private static final int LARGEST_RADIX = 31;

  private final int length;

  /** Each array here has a real part and then an imaginary one for each element. */
  private final double[] roots;

  private final @Nullable Fft padded;
  private final double[] filter;

  Fft(int length) {
    this.length = length;
    int rest = length;
    while (rest > 1 && radixOf(rest) <= LARGEST_RADIX) {
      rest /= radixOf(rest);
    }
    Arguments.check(
        length <= 1 << (rest == 1 ? 29 : 27), "a transform of %s points is too long", length);
    this.padded = rest == 1 ? null : new Fft(Integer.highestOneBit(2 * length - 1) * 2);
    this.roots = new double[2 * length];
    for (int k = 0; k < length; k++) {
      double turns =
          padded == null
              ? (double) k / length
              : (double) ((long) k * k % (2L * length)) / (2 * length);
      roots[2 * k] = StrictMath.cos(2 * Math.PI * turns);
      roots[2 * k + 1] = -StrictMath.sin(2 * Math.PI * turns);
    }
    this.filter = padded == null ? new double[0] : padded.transform(chirp(padded.length));
  }

  /** Returns the transform, in the given array or in another. The given one is used up. */
  double[] transform(double[] values) {
    return padded == null ? byFactors(values) : byConvolution(values, padded);
  }

  private double[] byFactors(double[] values) {
    double[] source = values;
    double[] target = new double[2 * length];
    for (int stride = 1; stride < length; ) {
      int radix = radixOf(length / stride);
      if (radix == 2) {
        pairs(source, target, stride);
      } else {
        groups(source, target, stride, radix);
      }
      double[] filled = target;
      target = source;
      source = filled;
      stride *= radix;
    }
    return source;
  }

  private void pairs(double[] in, double[] out, int stride) {
    for (int first = 0; first < length / 2; first += stride) {
      double real = roots[2 * first];
      double imag = roots[2 * first + 1];
      for (int at = 2 * first, to = 4 * first; at < 2 * (first + stride); at += 2, to += 2) {
        double x = in[at] - in[at + length];
        double y = in[at + 1] - in[at + length + 1];
        out[to] = in[at] + in[at + length];
        out[to + 1] = in[at + 1] + in[at + length + 1];
        out[to + 2 * stride] = x * real - y * imag;
        out[to + 2 * stride + 1] = x * imag + y * real;
      }
    }
  }

  private void groups(double[] in, double[] out, int stride, int radix) {
    int part = length / radix;
    for (int first = 0; first < part; first += stride) {
      for (int k = 0; k < radix; k++) {
        for (int i = 0; i < stride; i++) {
          double x = 0;
          double y = 0;
          for (int j = 0, root = 0;
              j < radix;
              j++, root += k * part - (root >= length - k * part ? length : 0)) {
            int at = 2 * (first + i + j * part);
            x += in[at] * roots[2 * root] - in[at + 1] * roots[2 * root + 1];
            y += in[at] * roots[2 * root + 1] + in[at + 1] * roots[2 * root];
          }
          setProduct(out, first * radix + k * stride + i, x, y, roots, first * k);
        }
      }
    }
  }

  private double[] byConvolution(double[] values, Fft longer) {
    double[] signal = new double[2 * longer.length];
    for (int k = 0; k < length; k++) {
      setProduct(signal, k, values[2 * k], values[2 * k + 1], roots, k);
    }
    signal = longer.transform(signal);
    // Conjugating before and after a forward transform makes it the inverse one.
    for (int k = 0; k < longer.length; k++) {
      setProduct(signal, k, signal[2 * k], signal[2 * k + 1], filter, k);
      signal[2 * k + 1] *= -1;
    }
    signal = longer.transform(signal);
    for (int k = 0; k < length; k++) {
      setProduct(
          values, k, signal[2 * k] / longer.length, -signal[2 * k + 1] / longer.length, roots, k);
    }
    return values;
  }

  private double[] chirp(int size) {
    double[] chirp = new double[2 * size];
    for (int k = 1 - length; k < length; k++) {
      chirp[2 * Math.floorMod(k, size)] = roots[2 * Math.abs(k)];
      chirp[2 * Math.floorMod(k, size) + 1] = -roots[2 * Math.abs(k) + 1];
    }
    return chirp;
  }

  private static void setProduct(
      double[] out, int to, double real, double imag, double[] factors, int at) {
    out[2 * to] = real * factors[2 * at] - imag * factors[2 * at + 1];
    out[2 * to + 1] = real * factors[2 * at + 1] + imag * factors[2 * at];
  }

  /** Returns the least prime factor, or any number above the largest radix if that is. */
  private static int radixOf(int size) {
    int factor = 2;
    while (factor <= LARGEST_RADIX && size % factor != 0) {
      factor++;
    }
    return factor;
  }
}
