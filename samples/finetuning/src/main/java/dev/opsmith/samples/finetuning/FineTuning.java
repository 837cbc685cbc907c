package dev.opsmith.samples.finetuning;

import dev.opsmith.DType;
import dev.opsmith.Gradients;
import dev.opsmith.Tensor;
import dev.opsmith.io.Safetensors;
import dev.opsmith.optim.AdamW;
import dev.opsmith.optim.GradientClipping;
import dev.opsmith.optim.Optimizer;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Teaches a transformer from PyTorch to sort twelve digits, and prints each loss beside the one
 * that PyTorch got.
 */
public final class FineTuning {
  private final Map<String, Tensor> weights;
  private final Program model;
  private final Optimizer optimizer;

  FineTuning(Program exported) {
    weights = exported.weights();
    weights.values().forEach(Tensor::requireGrad);
    model = exported.withWeights(weights);
    optimizer = new AdamW(weights, 1e-2);
  }

  /** Takes a step on one batch, and returns the loss from before it. */
  double step(Tensor digits) {
    Tensor loss =
        model.run(digits).get(0).flatten(0, 1).crossEntropyLoss(digits.sort().values().flatten());
    Gradients.backwardAndFree(loss);
    GradientClipping.byNorm(weights.values(), 1);
    optimizer.step();
    optimizer.clearGrad();
    return loss.getDouble();
  }

  /** Returns the program, which always has the latest weights. */
  Program model() {
    return model;
  }

  static Program exported() throws IOException {
    try (InputStream in = resource("transformer.pt2")) {
      return Program.load(in);
    }
  }

  /** Returns the {@code batches} that PyTorch trained on, and its {@code losses}. */
  static Map<String, Tensor> pyTorchsRun() throws IOException {
    Path copy = Files.createTempFile("run", ".safetensors");
    try (InputStream in = resource("run.safetensors")) {
      Files.write(copy, in.readAllBytes());
      return Safetensors.read(copy);
    } finally {
      Files.delete(copy);
    }
  }

  /** Trains the model, and saves it in the folder {@code target}. */
  public static void main(String[] arguments) throws IOException {
    FineTuning tuning = new FineTuning(exported());
    Map<String, Tensor> run = pyTorchsRun();
    Tensor losses = Objects.requireNonNull(run.get("losses"));
    int step = 0;
    for (Tensor batch : Objects.requireNonNull(run.get("batches")).to(DType.INT64).unbind(0)) {
      System.out.printf(
          Locale.ROOT,
          "step %2d: loss %.5f, PyTorch's %.5f%n",
          step + 1,
          tuning.step(batch),
          losses.getDouble(step));
      step++;
    }
    Path file = Files.createDirectories(Path.of("target")).resolve("sorter.opsmith");
    tuning.model().save(file);
    System.out.println("Saved " + file);
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(FineTuning.class.getResourceAsStream(name));
  }
}
