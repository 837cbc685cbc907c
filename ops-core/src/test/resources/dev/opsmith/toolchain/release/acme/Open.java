package acme;

import static acme.Calls.show;

import dev.opsmith.*;
import dev.opsmith.io.*;
import dev.opsmith.program.Program;
import java.io.*;
import java.nio.file.Path;
import java.util.*;

/** Reads what Save wrote, and prints files.txt. */
final class Open {
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    Path all = Path.of("all.safetensors");
    System.out.println("metadata: " + Safetensors.readMetadata(all));
    for (Map.Entry<String, Tensor> entry : new TreeMap<>(Safetensors.read(all)).entrySet()) {
      Tensor array = Npy.read(Path.of(entry.getKey() + ".npy"));
      show("safetensors", entry::getValue);
      show("npy", () -> array);
    }

    Program traced = load("traced");
    show("traced", () -> traced.run(Ops.ones(3, 2)).get(0));
    try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("traced.ser"))) {
      Program sent = (Program) in.readObject();
      show("serialized", () -> sent.run(Ops.ones(1, 2)).get(0));
    }

    for (String name : List.of("counter", "counter-core")) {
      Program counter = load(name);
      counter.run(Ops.ones(2));
      show(name, () -> counter.run(Ops.ones(2)).get(0));
    }

    Program guarded = load("guarded");
    Tensor five = Ops.scalarTensor(5, DType.INT64);
    show("within the guards", () -> guarded.run(Ops.ones(2), five).get(0));
    show("an odd size", () -> guarded.run(Ops.ones(3), five).get(0));
    show("a small number", () -> guarded.run(Ops.ones(2), five.sub(2)).get(0));

    compare("mixed", load("mixed").run(Npy.read(Path.of("mixed-input.npy"))));
    Tensor pairs = Tensor.of(new float[] {1, 2, 4, 3, -1, 5});
    compare("tied", load("tied-core").run(Tensor.of(new long[] {5, 0, 2}), pairs));
  }

  private static Program load(String name) throws IOException {
    return Program.load(Path.of(name + ".opsmith"));
  }

  private static void compare(String name, List<Tensor> outputs) throws IOException {
    double error = outputs.get(0).sub(Npy.read(Path.of(name + "-expected.npy"))).abs().max().getDouble();
    System.out.println(name + (error < 1e-4 ? ": as in PyTorch" : ": off by " + error));
  }
}
