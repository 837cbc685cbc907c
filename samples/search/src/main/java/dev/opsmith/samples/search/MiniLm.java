package dev.opsmith.samples.search;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The network all-MiniLM-L6-v2: a BERT encoder of six layers, whose outputs are averaged over the
 * tokens.
 */
public final class MiniLm {
  private static final int LAYERS = 6;
  private static final int HEADS = 12;
  private static final int WIDTH = 384;

  private final Map<String, Tensor> weights;

  private MiniLm(Map<String, Tensor> weights) {
    this.weights = weights;
  }

  /** Loads the trained weights and the tokenizer that come in LangChain4j's jar. */
  public static OpsmithEmbeddingModel load() throws IOException {
    // Without this, the tokenizer library reports its use over the network.
    System.setProperty("ai.djl.offline", "true");
    try (InputStream model = resource("all-minilm-l6-v2.onnx");
        InputStream tokenizer = resource("all-minilm-l6-v2-tokenizer.json")) {
      MiniLm network = new MiniLm(OnnxWeights.read(model));
      Tensor example = Ops.ones(2, 5).to(DType.INT64);
      // As a program, the calls are fused and their memory is planned. Both dimensions may vary.
      Program encoder =
          Program.trace(
              inputs -> List.of(network.embed(inputs.get(0), inputs.get(1))),
              List.of(example, example),
              0,
              1);
      return new OpsmithEmbeddingModel(
          encoder, HuggingFaceTokenizer.newInstance(tokenizer, Map.of("padding", "false")));
    }
  }

  private Tensor embed(Tensor ids, Tensor mask) {
    Tensor positions = Ops.onesLike(ids).cumsum(1).sub(1);
    Tensor x =
        Ops.embedding(weight("embeddings.word_embeddings.weight"), ids)
            .add(weight("embeddings.token_type_embeddings.weight").get(0))
            .add(Ops.embedding(weight("embeddings.position_embeddings.weight"), positions));
    x = norm("embeddings", x);
    Tensor visible = mask.gt(0).unsqueeze(1).unsqueeze(1);
    for (int layer = 0; layer < LAYERS; layer++) {
      x = layer("encoder.layer." + layer, x, visible);
    }
    // The sum has the direction of the mean.
    Tensor sum = x.mul(mask.unsqueeze(-1)).sum(new long[] {1});
    return sum.div(sum.square().sum(new long[] {1}, true).sqrt());
  }

  private Tensor layer(String name, Tensor x, Tensor visible) {
    Tensor attended =
        Ops.scaledDotProductAttention(
                heads(name + ".attention.self.query", x),
                heads(name + ".attention.self.key", x),
                heads(name + ".attention.self.value", x),
                visible)
            .transpose(1, 2)
            .flatten(2);
    Tensor y =
        norm(name + ".attention.output", linear(name + ".attention.output.dense", attended).add(x));
    Tensor hidden = linear(name + ".intermediate.dense", y).gelu();
    return norm(name + ".output", linear(name + ".output.dense", hidden).add(y));
  }

  private Tensor heads(String name, Tensor x) {
    return linear(name, x).unflatten(-1, new long[] {HEADS, WIDTH / HEADS}).transpose(1, 2);
  }

  private Tensor linear(String name, Tensor x) {
    return Ops.linear(x, weight(name + ".weight"), weight(name + ".bias"));
  }

  private Tensor norm(String name, Tensor x) {
    return Ops.layerNorm(
        x,
        new long[] {WIDTH},
        weight(name + ".LayerNorm.weight"),
        weight(name + ".LayerNorm.bias"),
        1e-12);
  }

  private Tensor weight(String name) {
    return Objects.requireNonNull(weights.get(name), name);
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(MiniLm.class.getResourceAsStream("/" + name), name);
  }
}
