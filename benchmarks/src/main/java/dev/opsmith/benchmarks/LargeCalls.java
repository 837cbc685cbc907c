package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The suites of whole tensors and whole models. */
final class LargeCalls {
  private static final int GROWTH = 10;

  private LargeCalls() {}

  static void operators() throws IOException, InterruptedException, RunnerException {
    Table.header(
        "Call",
        "Opsmith",
        "PyTorch",
        "Over PyTorch",
        "Goal",
        "Over OpenBLAS",
        "Two threads",
        "Over one",
        "Over PyTorch's two");
    for (Operation operation : Operation.values()) {
      String shapes = Arrays.deepToString(operation.shapes(1));
      double[] times =
          Rounds.fastest(
              () -> Commands.peer("operator", operation, shapes, 1)[0],
              () -> measure(operation, 1, 1).nanos(),
              () -> operation.isProduct() ? Commands.numpy("blas", operation, shapes, 1)[0] : 0);
      double peer = times[0];
      double one = times[1];
      String blas = operation.isProduct() ? Table.ratio(times[2] / one) : "";
      double two = measure(operation, 2, 1).nanos();
      double peerTwo = Commands.peer("operator", operation, shapes, 2)[0];
      Table.row(
          operation.title,
          Table.time(one),
          Table.time(peer),
          Table.ratio(peer / one),
          Table.goal(operation.goal),
          blas,
          Table.time(two),
          Table.ratio(one / two),
          Table.ratio(peerTwo / two));
    }
  }

  static void growth() throws RunnerException {
    Table.header("At " + GROWTH + " times the size", "Time", "Allocated", "That over the result");
    for (Operation operation : EnumSet.complementOf(EnumSet.of(Operation.ADD_ONE))) {
      Jmh.Result small = measure(operation, 1, 1);
      Jmh.Result large = measure(operation, 1, GROWTH);
      double result =
          (double) Float.BYTES * (double) operation.call(operation.operands(GROWTH)).numel();
      Table.row(
          operation.title,
          Table.ratio(large.nanos() / small.nanos()),
          Table.ratio(large.bytes() / small.bytes()),
          Table.ratio(large.bytes() / result));
    }
  }

  static void models() throws IOException, InterruptedException, RunnerException {
    Table.header(
        "Model",
        "Opsmith",
        "PyTorch",
        "Over PyTorch",
        "Goal",
        "Allocated",
        "Two threads",
        "Over one",
        "Over PyTorch's two");
    model("GPT2", "GPT-2 small, 128 tokens", 1);
    model("BERT", "BERT base, 128 tokens", 1);
    model("RESNET", "ResNet-18, one image", 1);
    model("MLP", "mlp, one row", 5);
  }

  static Jmh.Result measure(Operation operation, int threads, int scale) throws RunnerException {
    return Jmh.run(
        Jmh.options(OperatorBenchmark.class, "call", threads)
            .param("operation", operation.name())
            .param("scale", Integer.toString(scale)));
  }

  private static void model(String name, String title, double goal)
      throws IOException, InterruptedException, RunnerException {
    Path folder = Files.createTempDirectory("opsmith");
    try {
      Commands.peer("export", name, folder);
      double[] bytes = {0};
      double[] one =
          Rounds.fastest(
              () -> Commands.peer("model", name, 1)[0],
              () -> {
                Jmh.Result result = run(folder, 1);
                bytes[0] = result.bytes();
                return result.nanos();
              });
      double two = run(folder, 2).nanos();
      Table.row(
          title,
          Table.time(one[1]),
          Table.time(one[0]),
          Table.ratio(one[0] / one[1]),
          Table.goal(goal),
          Table.number(bytes[0] / 1e6) + " MB",
          Table.time(two),
          Table.ratio(one[1] / two),
          Table.ratio(Commands.peer("model", name, 2)[0] / two));
    } finally {
      for (String file : List.of("model.pt2", "input.npy", "expected.npy", "")) {
        Files.deleteIfExists(folder.resolve(file));
      }
    }
  }

  private static Jmh.Result run(Path folder, int threads) throws RunnerException {
    return Jmh.run(
        Jmh.options(ModelBenchmark.class, "run", threads).param("folder", folder.toString()));
  }
}
