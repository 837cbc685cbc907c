package dev.opsmith.samples.search;

import static com.google.common.truth.Truth.assertThat;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2.AllMiniLmL6V2EmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

final class SearchTest {
  private static EmbeddingModel model;

  @BeforeAll
  static void load() throws IOException {
    model = MiniLm.load();
  }

  @Test
  void embeddingsAreThoseOfOnnxRuntime() {
    EmbeddingModel peer = new AllMiniLmL6V2EmbeddingModel();
    List<TextSegment> texts = new ArrayList<>(Search.NOTES);
    Stream.of("a", "Größe, naïveté and 東京 🙂", "line one\r\nline two")
        .map(TextSegment::from)
        .forEach(texts::add);
    // More than one batch, and texts that are cut off.
    for (int count = 2; count < 80; count += 9) {
      texts.add(TextSegment.from("The tide turns after the storm has passed. ".repeat(count)));
    }

    Response<List<Embedding>> ours = model.embedAll(texts);
    Response<List<Embedding>> theirs = peer.embedAll(texts);

    assertThat(model.dimension()).isEqualTo(peer.dimension());
    assertThat(ours.tokenUsage()).isEqualTo(theirs.tokenUsage());
    for (int i = 0; i < texts.size(); i++) {
      float[] expected = theirs.content().get(i).vector();
      assertThat(ours.content().get(i).vector())
          .usingTolerance(1e-6)
          .containsExactly(expected)
          .inOrder();
      assertThat(model.embed(texts.get(i)).content().vector())
          .usingTolerance(1e-6)
          .containsExactly(expected)
          .inOrder();
    }
  }

  @Test
  void aQuestionFindsANoteWithOtherWords() {
    Search search = new Search(model);

    assertThat(search.nearest("Can I bring my pet?")).startsWith("Dogs");
    assertThat(search.nearest("How do I get my money back?")).startsWith("Refunds");
    assertThat(search.nearest("What happens in a storm?")).startsWith("Crossings");
  }
}
