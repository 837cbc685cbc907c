package dev.opsmith.samples.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Learns which letter follows which. No table of scores can beat the one that counting gives. */
public final class Training {
  /** A space, and a to z. */
  private static final int LETTERS = 27;

  private static final double RATE = 40;

  private final Tensor letters;
  private final Tensor following;
  private final Tensor scores = Ops.zeros(LETTERS, LETTERS).requireGrad();

  Training(String text) {
    String words = " " + text.toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", " ").strip() + " ";
    Tensor all =
        Tensor.of(
            words.chars().mapToLong(letter -> letter == ' ' ? 0 : letter - 'a' + 1).toArray());
    letters = all.slice(0, 0L, -1L);
    following = all.slice(0, 1L);
  }

  /** Takes no arguments. */
  public static void main(String[] arguments) throws IOException {
    Training training = new Training(text());
    for (int step = 0; step <= 1000; step++) {
      double loss = training.step();
      if (step % 200 == 0) {
        System.out.printf(Locale.ROOT, "step %4d  loss %.4f%n", step, loss);
      }
    }
    System.out.printf(Locale.ROOT, "by counting     %.4f%n", training.lossOfCounts());
  }

  static String text() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(
            Training.class.getResourceAsStream("/dev/opsmith/samples/words/harbour.txt"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Moves the scores against their gradient, and returns the loss before that. */
  @SuppressWarnings("try") // The scope is there to be closed.
  double step() {
    Tensor loss = Ops.embedding(scores, letters).crossEntropyLoss(following);
    scores.clearGrad();
    loss.backward();
    try (Scope scope = Gradients.disable()) {
      scores.sub_(Objects.requireNonNull(scores.grad()), RATE);
    }
    return loss.item().doubleValue();
  }

  double lossOfCounts() {
    Tensor counts =
        Ops.zeros(LETTERS, LETTERS).indexPut_(List.of(letters, following), Ops.ones(1), true);
    return Ops.embedding(counts.log(), letters).crossEntropyLoss(following).item().doubleValue();
  }
}
