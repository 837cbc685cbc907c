package dev.opsmith.samples.search;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.CosineSimilarity;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the notes that answer a question, even where they share no word with it. */
public final class Search {
  static final List<TextSegment> NOTES =
      Stream.of(
              "The ferry to the islands leaves at seven, and again at noon.",
              "Refunds are paid to the original card within five working days.",
              "Dogs may travel on the open deck if they are kept on a lead.",
              "The cafe on board sells soup, sandwiches and hot drinks.",
              "Crossings are cancelled when the wind reaches gale force.",
              "Bicycles are carried free of charge, and must be left in the racks on the car deck.",
              "A lift connects all decks, and the crew can lend you a wheelchair.",
              "Children under five do not need a ticket.")
          .map(TextSegment::from)
          .toList();

  private final EmbeddingModel model;
  private final List<Embedding> embeddings;

  Search(EmbeddingModel model) {
    this.model = model;
    this.embeddings = model.embedAll(NOTES).content();
  }

  /** Takes a question, or nothing for some examples. */
  public static void main(String[] arguments) throws IOException {
    Search search = new Search(MiniLm.load());
    List<String> questions =
        arguments.length > 0 && !arguments[0].isBlank()
            ? List.of(arguments[0])
            : List.of(
                "Can I bring my pet?", "How do I get my money back?", "What happens in a storm?");
    questions.forEach(
        question -> System.out.printf("%s%n  %s%n", question, search.nearest(question)));
  }

  String nearest(String question) {
    Embedding asked = model.embed(question).content();
    return NOTES
        .get(
            IntStream.range(0, NOTES.size())
                .boxed()
                .max(Comparator.comparing(i -> CosineSimilarity.between(asked, embeddings.get(i))))
                .orElseThrow())
        .text();
  }
}
