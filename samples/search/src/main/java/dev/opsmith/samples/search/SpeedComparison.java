package dev.opsmith.samples.search;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2.AllMiniLmL6V2EmbeddingModel;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times this model and LangChain4j's ONNX Runtime model in turns, each with its default threads.
 */
public final class SpeedComparison {
  private static final int WARM_UP_ROUNDS = 8;
  private static final int ROUNDS = 15;
  private static final int TEXTS = 64;

  private SpeedComparison() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) throws IOException {
    List<EmbeddingModel> models = List.of(MiniLm.load(), new AllMiniLmL6V2EmbeddingModel());
    System.out.println("| Texts a second | Opsmith | ONNX Runtime | Ratio |");
    for (int sentences : new int[] {1, 6}) {
      List<TextSegment> texts = texts(sentences);
      int tokens =
          Objects.requireNonNull(models.get(0).embedAll(texts).tokenUsage()).inputTokenCount()
              / TEXTS;
      compare(tokens + " tokens, one at a time", models, model -> texts.forEach(model::embed));
      compare(tokens + " tokens, " + TEXTS + " at a time", models, model -> model.embedAll(texts));
    }
  }

  private static List<TextSegment> texts(int sentences) {
    Random random = new Random(1);
    return Stream.generate(
            () ->
                random
                    .ints(sentences, 0, Search.NOTES.size())
                    .mapToObj(i -> Search.NOTES.get(i).text())
                    .collect(Collectors.joining(" ")))
        .limit(TEXTS)
        .map(TextSegment::from)
        .toList();
  }

  private static void compare(
      String name, List<EmbeddingModel> models, Consumer<EmbeddingModel> work) {
    double[][] rates = new double[models.size()][ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (int i = 0; i < models.size(); i++) {
        long start = System.nanoTime();
        work.accept(models.get(i));
        rates[i][Math.max(round, 0)] = TEXTS * 1e9 / (double) (System.nanoTime() - start);
      }
    }
    double ours = median(rates[0]);
    double theirs = median(rates[1]);
    System.out.printf(
        Locale.ROOT, "| %s | %.0f | %.0f | %.2f |%n", name, ours, theirs, ours / theirs);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
