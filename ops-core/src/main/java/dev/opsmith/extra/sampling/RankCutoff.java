package dev.opsmith.extra.sampling;

import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Row;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Finds how far down the ranking of some scores one has to go to collect a mass. It is a radix
 * selection, which takes linear time and sorts nothing.
 */
final class RankCutoff {
  private static final int DIGIT_BITS = 8;

  private RankCutoff() {}

  /**
   * Returns the greatest score such that those which are at least as great have the wanted mass, or
   * all the mass that there is.
   */
  static double find(Row scores, IntToDoubleFunction massOf, double wanted) {
    int[] candidates = Scratch.SCORES.ints(scores.length());
    int count = 0;
    for (int i = 0; i < scores.length(); i++) {
      if (massOf.applyAsDouble(i) > 0) {
        candidates[count++] = i;
      }
    }
    double[] masses = new double[1 << DIGIT_BITS];
    double missing = wanted;
    for (int shift = Long.SIZE - DIGIT_BITS; shift >= 0 && count > 1; shift -= DIGIT_BITS) {
      Arrays.fill(masses, 0);
      int lowest = masses.length;
      for (int i = 0; i < count; i++) {
        int digit = digitOf(scores.get(candidates[i]), shift);
        masses[digit] += massOf.applyAsDouble(candidates[i]);
        lowest = Math.min(lowest, digit);
      }
      int chosen = masses.length - 1;
      while (chosen > lowest && (masses[chosen] == 0 || masses[chosen] < missing)) {
        missing -= masses[chosen--];
      }
      count = keep(scores, candidates, count, shift, chosen);
    }
    return scores.get(candidates[0]);
  }

  private static int keep(Row scores, int[] candidates, int count, int shift, int digit) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      candidates[kept] = candidates[i];
      kept += digitOf(scores.get(candidates[i]), shift) == digit ? 1 : 0;
    }
    return kept;
  }

  /**
   * The digits are those of an unsigned key that has the scores' order. Adding zero gives both
   * zeros one key.
   */
  private static int digitOf(double score, int shift) {
    long bits = Double.doubleToRawLongBits(score + 0.0);
    return (int) ((bits ^ (bits >> 63 | Long.MIN_VALUE)) >>> shift) & ((1 << DIGIT_BITS) - 1);
  }
}
