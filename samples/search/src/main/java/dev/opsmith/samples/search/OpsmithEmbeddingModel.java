package dev.opsmith.samples.search;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.output.TokenUsage;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A LangChain4j embedding model that runs an Opsmith program. Many threads may use one at once. */
public final class OpsmithEmbeddingModel implements EmbeddingModel {
  private static final int BATCH = 16;

  private final Program encoder;
  private final HuggingFaceTokenizer tokenizer;

  /**
   * Creates a model.
   *
   * @param encoder takes token ids and an attention mask, both int64 of shape {@code [batch,
   *     length]}, and returns the embeddings
   * @param tokenizer must not pad, and must truncate to a length that the encoder takes
   */
  public OpsmithEmbeddingModel(Program encoder, HuggingFaceTokenizer tokenizer) {
    this.encoder = encoder;
    this.tokenizer = tokenizer;
  }

  @Override
  public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
    List<long[]> texts =
        segments.stream().map(each -> tokenizer.encode(each.text()).getIds()).toList();
    // A batch is padded to its longest text, so texts of similar lengths go together.
    List<Integer> order =
        IntStream.range(0, texts.size())
            .boxed()
            .sorted(Comparator.comparing(i -> texts.get(i).length))
            .toList();
    Embedding[] embeddings = new Embedding[texts.size()];
    for (int start = 0; start < order.size(); start += BATCH) {
      List<Integer> batch = order.subList(start, Math.min(start + BATCH, order.size()));
      Tensor vectors = encode(batch.stream().map(texts::get).toList());
      for (int row = 0; row < batch.size(); row++) {
        embeddings[batch.get(row)] = Embedding.from(vectors.get(row).toFloatArray());
      }
    }
    // LangChain4j's own models do not count the two tokens that mark a text's ends.
    return Response.from(
        List.of(embeddings), new TokenUsage(texts.stream().mapToInt(ids -> ids.length - 2).sum()));
  }

  @Override
  public int dimension() {
    return (int) encoder.outputs().get(0).shape()[1];
  }

  /** Takes texts of which the last is the longest. */
  private Tensor encode(List<long[]> texts) {
    int length = texts.get(texts.size() - 1).length;
    long[] ids = new long[texts.size() * length];
    long[] mask = new long[ids.length];
    for (int row = 0; row < texts.size(); row++) {
      long[] text = texts.get(row);
      System.arraycopy(text, 0, ids, row * length, text.length);
      Arrays.fill(mask, row * length, row * length + text.length, 1);
    }
    return encoder
        .run(Tensor.wrap(ids, texts.size(), length), Tensor.wrap(mask, texts.size(), length))
        .get(0);
  }
}
