package dev.opsmith.benchmarks;

import dev.opsmith.io.Npy;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.nio.file.Path;

/** A whole program that loads an exported network and runs it once. */
public final class FirstResult {
  private FirstResult() {}

  /** Takes the network's folder. */
  public static void main(String[] arguments) throws IOException {
    Program model = Program.load(Path.of(arguments[0], "model.pt2"));
    System.out.println(model.run(Npy.read(Path.of(arguments[0], "input.npy"))).get(0).numel());
  }
}
