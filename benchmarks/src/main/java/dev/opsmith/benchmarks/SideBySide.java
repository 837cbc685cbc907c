package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** Measures Opsmith and its peers one right after the other, and prints the ratios. */
public final class SideBySide {
  private SideBySide() {}

  /**
   * Takes the suites to run, with commas between: dispatch, hooks, multinomial, operators,
   * processor.
   */
  public static void main(String[] arguments) throws InterruptedException, RunnerException {
    System.out.printf(
        "JDK %s, %d cores%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
    try {
      for (String suite : String.join(",", arguments).split(",", -1)) {
        switch (suite) {
          case "dispatch" -> dispatch();
          case "multinomial" -> multinomial();
          case "operators" -> operators();
          case "hooks" -> hooks();
          case "processor" -> ProcessorScale.run();
          default ->
              throw new IOException(
                  "there is no suite '"
                      + suite
                      + "'; choose from dispatch, hooks, multinomial, operators, processor");
        }
      }
    } catch (IOException e) {
      System.err.println(
          e.getMessage() + "\nThe peers need -Dpython=PATH, a Python with PyTorch and NumPy.");
      System.exit(2);
    }
  }

  private static void dispatch() throws RunnerException {
    Table.header("Call", "Time", "Over a direct call", "Allocated");
    Jmh.Result direct = null;
    for (String method : List.of("direct", "stub", "stubWithOut", "byName")) {
      Jmh.Result result = Jmh.run(Jmh.options(DispatchBenchmark.class, method));
      direct = direct == null ? result : direct;
      Table.row(
          method,
          Table.time(result.nanos()),
          String.format(Locale.ROOT, "%.2f ns", result.nanos() - direct.nanos()),
          String.format(Locale.ROOT, "%.1f B", result.bytes()));
    }
  }

  private static void hooks() throws IOException, InterruptedException, RunnerException {
    Table.header("add, 1 element", "Opsmith", "Over plain", "PyTorch", "Over plain");
    double[] plain = null;
    for (HookBenchmark.Hook hook : HookBenchmark.Hook.values()) {
      double peer = Commands.peer("hook", hook)[0];
      double ours =
          Jmh.run(Jmh.options(HookBenchmark.class, "add").param("hook", hook.name())).nanos();
      plain = plain == null ? new double[] {ours, peer} : plain;
      Table.row(
          hook.name().toLowerCase(Locale.ROOT).replace('_', ' '),
          Table.time(ours),
          Table.time(ours - plain[0]),
          Table.time(peer),
          Table.time(peer - plain[1]));
    }
  }

  private static void operators() throws IOException, InterruptedException, RunnerException {
    Table.header("Call", "Opsmith", "PyTorch", "Over PyTorch", "Allocated", "The result");
    for (Operation operation : Operation.values()) {
      double peer = Commands.peer("operator", operation, operation.shapes(), 1)[0];
      Jmh.Result ours =
          Jmh.run(
              Jmh.options(OperatorBenchmark.class, "call")
                  .param("operation", operation.name())
                  .jvmArgsAppend("-Dopsmith.threads=1"));
      Table.row(
          operation.title,
          Table.time(ours.nanos()),
          Table.time(peer),
          Table.ratio(peer / ours.nanos()),
          Table.number(ours.bytes()) + " B",
          Float.BYTES * operation.call(operation.operands()).numel() + " B");
    }
  }

  private static void multinomial() throws IOException, InterruptedException, RunnerException {
    Table.header(
        "multinomial",
        "Threads",
        "Opsmith",
        "PyTorch",
        "NumPy",
        "Over PyTorch",
        "Goal",
        "Over NumPy",
        "Scratch");
    for (Workload work : Workload.values()) {
      Path file = Files.createTempFile("weights", ".bin");
      try {
        float[] weights = work.weights();
        ByteBuffer bytes =
            ByteBuffer.allocate(Float.BYTES * weights.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(weights);
        Files.write(file, bytes.array());
        for (int threads = 1; threads <= 2; threads++) {
          multinomial(work, file, threads);
        }
      } finally {
        Files.delete(file);
      }
    }
  }

  private static void multinomial(Workload work, Path weights, int threads)
      throws IOException, InterruptedException, RunnerException {
    double[] peers =
        Commands.peer("multinomial", weights, work.rows, work.draws, work.replacement, threads);
    Jmh.Result ours =
        Jmh.run(
            Jmh.options(MultinomialBenchmark.class, "multinomial")
                .param("workload", work.name())
                .jvmArgsAppend("-Dopsmith.threads=" + threads));
    // Everything allocated but the result's elements, for each thread that takes rows.
    double scratch =
        (ours.bytes() - (double) Long.BYTES * work.rows * work.draws)
            / Math.min(threads, work.rows);
    Table.row(
        work.title,
        threads,
        Table.time(ours.nanos()),
        Table.time(peers[0]),
        Table.time(peers[1]),
        Table.ratio(peers[0] / ours.nanos()),
        work.goal + "x",
        Table.ratio(peers[1] / ours.nanos()),
        work.categories < 100
            ? Table.number(scratch) + " B in all"
            : Table.number(scratch / work.categories) + " B a category");
  }
}
