package dev.opsmith.aten.sampling;

import dev.opsmith.Generator;
import java.util.Arrays;

/**
 * Draws without replacement by a race (Efraimidis and Spirakis, 2006): each category finishes after
 * an exponential time divided by its weight, and the order of finishing is the order of the draws.
 * It takes 8 bytes a category.
 *
 * <p>A time and its category share one long, so that a plain sort orders them. The time has a
 * 12-bit exponent, since no double holds the quotient of every two, and whatever mantissa the
 * category leaves: 31 bits among a million.
 */
final class ExponentialKeySampler {
  private static final int MANTISSA_BITS = 52;

  private final long[] finishes;
  private final long categoryMask;

  ExponentialKeySampler(int categories) {
    this.finishes = new long[categories];
    this.categoryMask = SampleOutput.indexMask(categories);
  }

  void draw(WeightRow weights, long key, SampleOutput draws) {
    int runners = 0;
    for (int i = 0; i < finishes.length; i++) {
      double weight = weights.get(i);
      if (weight > 0) {
        finishes[runners++] = (time(weight, Generator.bits(key, i)) & ~categoryMask) | i;
      }
    }
    Arrays.sort(finishes, 0, runners);
    for (int i = 0; i < draws.count(); i++) {
      draws.set(i, (int) (finishes[i] & categoryMask));
    }
  }

  /** A long that orders as the exponential time does. */
  private static long time(double weight, long bits) {
    double uniform = ((bits >>> 12) + 0.5) * 0x1p-52;
    // StrictMath gives the same bits on every JVM. The weight's exponent is taken out of the
    // division and subtracted from the quotient's afterwards.
    int exponent = Math.getExponent(weight);
    double quotient = -StrictMath.log(uniform) / Math.scalb(weight, -exponent);
    long unbiased = Double.doubleToRawLongBits(quotient) - Double.doubleToRawLongBits(1);
    return unbiased - ((long) exponent << MANTISSA_BITS);
  }
}
