package dev.opsmith.aten.factories;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Fills tensors with random numbers. An element depends on the generator's key and its own
 * position, and not on threads.
 */
final class Draws {
  private static final int CHUNK = 512;
  private static final double NANOS_PER_ELEMENT = 3;

  private Draws() {}

  /** Makes the draws for some positions, from a first one on. */
  interface Source {
    void fill(long key, int first, double[] values, int count);
  }

  /** Fills a new row-major tensor. */
  static Tensor fill(Tensor result, @Nullable Generator generator, Source source) {
    long key = keyOf(generator);
    Parallel.forEach(
        (int) result.numel(),
        NANOS_PER_ELEMENT,
        (from, to) -> {
          double[] values = new double[Math.min(CHUNK, to - from)];
          Storage chunk = Storage.wrap(DType.FLOAT64, values);
          for (int at = from, count; (count = Math.min(CHUNK, to - at)) > 0; at += count) {
            source.fill(key, at, values, count);
            Elements.copy(chunk, 0, 1, result.storage(), at, 1, count);
          }
        });
    return result;
  }

  static Source uniform(DType dtype) {
    // Rounding more bits than the dtype has could give 1.
    double step = dtype.epsilon() / 2;
    int unused = Long.SIZE + Math.getExponent(step);
    return (key, first, values, count) -> {
      for (int i = 0; i < count; i++) {
        values[i] = (double) (Generator.bits(key, first + i) >>> unused) * step;
      }
    };
  }

  static long keyOf(@Nullable Generator generator) {
    return (generator == null ? Generator.global() : generator).nextLong();
  }

  /** Scales random bits to a number below an unsigned bound. */
  static long below(long bound, long bits) {
    return Math.multiplyHigh(bits, bound) + (bits >> 63 & bound) + (bound >> 63 & bits);
  }

  /** Turns random bits into a number between 0 and 1, and neither of those. */
  static double fraction(long bits) {
    return ((double) (bits >>> 12) + 0.5) * 0x1p-52;
  }
}
