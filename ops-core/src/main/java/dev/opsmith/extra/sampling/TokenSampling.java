package dev.opsmith.extra.sampling;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the next token of a text. */
public final class TokenSampling {
  private TokenSampling() {}

  /**
   * Draws a token from each row of logits. The temperature, top-k, top-p and min-p apply in that
   * order, as in Transformers. Tokens with equal logits are kept or dropped together.
   *
   * @param logits the floating-point score of each token, of shape {@code [..., tokens]}; negative
   *     infinity bans a token
   * @param temperature the number by which the logits are divided, which must be finite and not
   *     negative; with 0, the first of the best tokens is taken and nothing is drawn
   * @param topK how many of the best tokens to keep; 0 keeps all
   * @param topP the probability, from 0 to 1, that the kept tokens must reach together; the fewest
   *     best tokens that do so are kept, and 1 keeps all
   * @param minP the least probability that a token must have to be kept, as a share from 0 to 1 of
   *     the best token's; 0 keeps all
   * @param generator the source of random numbers; null means the global generator
   * @return the int64 index of the token that was drawn from each row, in the shape of {@code
   *     logits} without its last dimension
   * @throws IllegalArgumentException if a row holds NaN or infinity, or bans every token
   */
  @Op("sample_token")
  @Shape("int64[...]")
  @Tags(Tag.RANDOM)
  public static Tensor sample(
      @Shape("... tokens") Tensor logits,
      @Default("1.0") double temperature,
      @Default("0") long topK,
      @Default("1.0") double topP,
      @Default("0.0") double minP,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    long[] shape = sampleOnMeta(logits, temperature, topK, topP, minP, generator).shape();
    Tensor weights =
        Outputs.allocateUncleared(Device.CPU, logits.dtype().computeType(), logits.shape());
    Rows.forEach(
        Arguments.dims(logits, -1),
        List.of(logits),
        List.of(weights),
        (number, rows) -> weigh(rows[0], temperature, topK, topP, minP, rows[1]));
    return temperature == 0 || weights.numel() == 0
        ? weights.argmax(-1L, false)
        : weights.view(-1, logits.size(-1)).multinomial(1, false, generator).view(shape);
  }

  @Kernel(value = "opsmith::sample_token", backend = Meta.class)
  static Tensor sampleOnMeta(
      Tensor logits,
      double temperature,
      long topK,
      double topP,
      double minP,
      @Nullable Generator generator) {
    Arguments.anyFloating(logits);
    check(logits.size(-1) > 0, "%s has no tokens to choose from", logits);
    check(
        temperature >= 0 && Double.isFinite(temperature),
        "temperature is %s, and must be finite and at least 0",
        temperature);
    check(topK >= 0, "top_k is %s, and must be at least 0", topK);
    check(topP >= 0 && topP <= 1, "top_p is %s, and must be from 0 to 1", topP);
    check(minP >= 0 && minP <= 1, "min_p is %s, and must be from 0 to 1", minP);
    return Outputs.allocateOn(
        Device.META, DType.INT64, Arrays.copyOf(logits.shape(), logits.dim() - 1));
  }

  private static void weigh(
      Row logits, double temperature, long topK, double topP, double minP, Row weights) {
    double best = logits.max();
    check(Double.isFinite(best), "a row's greatest logit is %s, and must be finite", best);
    if (temperature == 0) {
      weights.setScaled(logits, 1);
      return;
    }
    weights.setAffine(logits, best, Math.min(1 / temperature, Double.MAX_VALUE), 0);
    weights.setSoftmax(weights);
    if (topK > 0 && topK < logits.length()) {
      dropBelow(RankCutoff.find(logits, token -> 1, (double) topK), logits, weights);
    }
    if (topP < 1) {
      dropBelow(RankCutoff.find(logits, weights::get, topP * weights.sum()), logits, weights);
    }
    if (minP > 0) {
      dropBelow(minP * weights.max(), weights, weights);
    }
  }

  private static void dropBelow(double least, Row scores, Row weights) {
    for (int i = 0; i < weights.length(); i++) {
      if (scores.get(i) < least) {
        weights.set(i, 0);
      }
    }
  }
}
