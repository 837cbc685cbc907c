package acme;

import dev.opsmith.*;
import dev.opsmith.io.*;
import dev.opsmith.program.Program;
import java.io.*;
import java.nio.file.*;
import java.util.*;

/** Writes each kind of file into the working folder. */
final class Save {
  public static void main(String[] arguments) throws IOException {
    Map<String, Tensor> tensors = new TreeMap<>();
    for (String dtype : List.of("BOOL", "INT32", "INT64", "FLOAT32", "FLOAT64")) {
      tensors.put(dtype, Tensor.of(new double[] {0, 1.5, -2, 7}, 2, 2).to(DType.valueOf(dtype)).t());
      Npy.write(Path.of(dtype + ".npy"), tensors.get(dtype));
    }
    Safetensors.write(Path.of("all.safetensors"), tensors, Map.of("author", "acme"));

    Tensor weight = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);
    Program traced =
        Program.trace(
            x -> AcmeOps.pick(List.of(x, AcmeOps.scale(Ops.linear(x, weight), 3)), Kernels.Side.HIGH, 0.5),
            Ops.ones(2, 2),
            0);
    traced.save(Path.of("traced.opsmith"));
    try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("traced.ser"))) {
      out.writeObject(traced);
    }

    Path models = Path.of(System.getProperty("models"));
    for (String name : List.of("counter", "counter-core", "guarded", "mixed", "tied-core")) {
      Program.load(models.resolve(name + ".pt2")).save(Path.of(name + ".opsmith"));
    }
    for (String name : List.of("mixed-input.npy", "mixed-expected.npy", "tied-expected.npy")) {
      Files.copy(models.resolve(name), Path.of(name));
    }
  }
}
