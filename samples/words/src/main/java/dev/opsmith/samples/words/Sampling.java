package dev.opsmith.samples.words;

import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The textbook multinomial, as an operator. These two methods are the whole declaration. */
final class Sampling {
  private Sampling() {}

  /** Draws positions from one row of weights, each as often as its weight says. */
  @Op("multinomial")
  static Tensor multinomial(
      Tensor self,
      int numSamples,
      @Default("False") boolean replacement,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    double[] weights = self.toDoubleArray();
    if (self.dim() != 1 || !Arrays.stream(weights).allMatch(w -> w >= 0 && Double.isFinite(w))) {
      throw new IllegalArgumentException(
          "words::multinomial: needs one row of finite weights, none negative, but got " + self);
    }
    long nonZero = Arrays.stream(weights).filter(w -> w > 0).count();
    if (numSamples < 1 || nonZero < (replacement ? 1 : numSamples)) {
      throw new IllegalArgumentException(
          "words::multinomial: cannot make "
              + numSamples
              + " draws from "
              + nonZero
              + " non-zero weights");
    }
    long[] draws = new long[numSamples];
    for (int i = 0; i < numSamples; i++) {
      int position = draw(weights, generator == null ? Generator.global() : generator);
      draws[i] = position;
      if (!replacement) {
        weights[position] = 0;
      }
    }
    return Tensor.wrap(draws);
  }

  /** Draws positions into {@code out}, which is resized if it is empty. */
  @Op("multinomial")
  @Overload("out")
  static Tensor multinomialOut(
      Tensor self,
      int numSamples,
      @Default("False") boolean replacement,
      @KeywordOnly @Default("None") @Nullable Generator generator,
      Tensor out) {
    return Outputs.write(multinomial(self, numSamples, replacement, generator), out);
  }

  /** Lays the weights end to end, and finds the one under a random point. */
  private static int draw(double[] weights, Generator generator) {
    double point = generator.nextDouble() * Arrays.stream(weights).sum();
    int position = 0;
    for (int i = 0; i < weights.length && point >= 0; i++) {
      if (weights[i] > 0) {
        position = i;
        point -= weights[i];
      }
    }
    return position;
  }
}
