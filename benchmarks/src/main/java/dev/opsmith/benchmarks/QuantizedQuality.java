package dev.opsmith.benchmarks;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.program.Program;
import dev.opsmith.program.Quantization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What quantizing costs a trained model, and what it saves. */
final class QuantizedQuality {
  private QuantizedQuality() {}

  static void report() throws IOException {
    Path folder = Serving.miniLm();
    Path saved = Files.createTempFile("quantized", ".opsmith");
    Tensor expected = Npy.read(folder.resolve("expected0.npy"));
    Table.header("Weights", "Least cosine with float32", "Share of the file's size");
    try {
      for (Quantization format : Quantization.values()) {
        Program.loader().quantize(format).load(folder.resolve("model.pt2")).save(saved);
        Tensor embeddings =
            Program.load(saved)
                .run(Npy.read(folder.resolve("input0.npy")), Npy.read(folder.resolve("input1.npy")))
                .get(0);
        Table.row(
            format,
            String.format(
                Locale.ROOT, "%.4f", Ops.cosineSimilarity(embeddings, expected).min().getDouble()),
            Table.number(
                (double) Files.size(saved) / (double) Files.size(folder.resolve("model.pt2"))));
      }
    } finally {
      Files.delete(saved);
    }
  }
}
