package dev.opsmith.benchmarks;

import dev.opsmith.Generator;
import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.optim.AdamW;
import dev.opsmith.optim.Optimizer;
import dev.opsmith.optim.Sgd;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The backward passes and the training steps that {@link TrainingBenchmark} times. {@code peers.py}
 * has the same ones.
 */
final class TrainingWork {
  static final List<String> BACKWARD =
      List.of("linear", "convolution", "attention", "layer_norm", "gelu", "embedding");
  static final List<String> STEPS = List.of("mlp", "transformer", "convnet");

  private static final long[] ONE = {1, 1};

  private final Generator generator = Generator.seeded(1);
  private final Map<String, Tensor> parameters = new LinkedHashMap<>();

  private TrainingWork() {}

  static Runnable named(String name) {
    return new TrainingWork().prepare(name);
  }

  private Runnable prepare(String name) {
    return switch (name) {
      case "linear" -> backward(linear(leaf("x", 256, 768), "layer", 1024));
      case "convolution" -> backward(convolution(leaf("x", 4, 64, 56, 56), "layer", 64));
      case "attention" ->
          backward(
              Ops.scaledDotProductAttention(
                  leaf("q", 4, 8, 128, 64), leaf("k", 4, 8, 128, 64), leaf("v", 4, 8, 128, 64)));
      case "layer_norm" -> backward(layerNorm(leaf("x", 1024, 1024), "layer"));
      case "gelu" -> backward(leaf("x", 1024, 1024).gelu());
      case "embedding" -> backward(Ops.embedding(leaf("table", 8192, 256), labels(8192, 4096)));
      case "mlp" ->
          step(
              this::mlp,
              Ops.randn(128, 784),
              labels(10, 128),
              () -> new Sgd(parameters, 1e-3, 0.9));
      case "transformer" ->
          step(
              this::transformer,
              labels(1000, 8, 64),
              labels(1000, 8 * 64),
              () -> new AdamW(parameters, 1e-5));
      case "convnet" ->
          step(
              this::convnet,
              Ops.randn(32, 3, 32, 32),
              labels(10, 32),
              () -> new Sgd(parameters, 1e-3, 0.9));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Runnable backward(Tensor result) {
    Tensor gradient = Ops.randn(result.shape(), generator);
    return () -> {
      result.backward(gradient);
      parameters.values().forEach(Tensor::clearGrad);
    };
  }

  /** The model makes its parameters when it first runs. */
  private static Runnable step(
      UnaryOperator<Tensor> model, Tensor input, Tensor labels, Supplier<Optimizer> optimizers) {
    Tensor unused = model.apply(input);
    Optimizer optimizer = optimizers.get();
    return () -> {
      Gradients.backwardAndFree(model.apply(input).crossEntropyLoss(labels));
      optimizer.step();
      optimizer.clearGrad();
    };
  }

  private Tensor mlp(Tensor x) {
    return linear(linear(linear(x, "0", 512).relu(), "1", 512).relu(), "2", 10);
  }

  private Tensor transformer(Tensor tokens) {
    Tensor x = Ops.embedding(leaf("table", 1000, 256), tokens).add(leaf("positions", 64, 256));
    for (int i = 0; i < 2; i++) {
      List<Tensor> heads =
          linear(layerNorm(x, i + ".norm1"), i + ".qkv", 768)
              .view(8, 64, 3, 4, 64)
              .permute(2, 0, 3, 1, 4)
              .unbind(0);
      Tensor mixed =
          Ops.scaledDotProductAttention(heads.get(0), heads.get(1), heads.get(2), null, 0, true);
      x = x.add(linear(mixed.transpose(1, 2).reshape(8, 64, 256), i + ".out", 256));
      x =
          x.add(
              linear(linear(layerNorm(x, i + ".norm2"), i + ".up", 1024).gelu(), i + ".down", 256));
    }
    return linear(layerNorm(x, "norm"), "head", 1000).flatten(0, 1);
  }

  private Tensor convnet(Tensor images) {
    Tensor x = images;
    for (long channels = 32; channels <= 128; channels *= 2) {
      x =
          Ops.batchNorm(
              convolution(x, "conv" + channels, channels),
              leaf("scale" + channels, channels),
              leaf("shift" + channels, channels),
              Ops.zeros(channels),
              Ops.ones(channels),
              true,
              0.1,
              1e-5,
              false);
      x = Ops.maxPool2d(x.relu(), new long[] {2, 2});
    }
    return linear(x.flatten(1), "head", 10);
  }

  private Tensor linear(Tensor x, String name, long outputs) {
    return Ops.linear(
        x, leaf(name + ".weight", outputs, x.size(-1)), leaf(name + ".bias", outputs));
  }

  private Tensor convolution(Tensor x, String name, long outputs) {
    return Ops.conv2d(
        x,
        leaf(name + ".weight", outputs, x.size(1), 3, 3),
        leaf(name + ".bias", outputs),
        ONE,
        ONE);
  }

  private Tensor layerNorm(Tensor x, String name) {
    return Ops.layerNorm(
        x,
        new long[] {x.size(-1)},
        leaf(name + ".weight", x.size(-1)),
        leaf(name + ".bias", x.size(-1)));
  }

  private Tensor leaf(String name, long... shape) {
    return parameters.computeIfAbsent(
        name, key -> Ops.randn(shape, generator).mul(0.05).requireGrad());
  }

  private Tensor labels(long count, long... shape) {
    return Ops.randint(count, shape, generator);
  }
}
