package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/**
 * Whole networks beside ONNX Runtime and PyTorch. {@code -Dnetworks} names a folder that has a
 * folder for each.
 */
final class Networks {
  /** It is compiled only with the profile onnx. */
  private static final String ONNX_BENCHMARK = "dev.opsmith.benchmarks.OnnxBenchmark";

  private Networks() {}

  static void compare() throws IOException, InterruptedException, RunnerException {
    List<Path> jdks = JdkComparison.jdks();
    List<String> titles = new ArrayList<>(List.of("Network", "ONNX Runtime", "PyTorch"));
    jdks.forEach(
        jdk ->
            titles.addAll(
                List.of(String.valueOf(jdk.getFileName()), "Over ONNX Runtime", "Over PyTorch")));
    titles.addAll(List.of("Two threads over one", "Allocated beside the output"));
    Table.header(titles.toArray(String[]::new));
    List<double[]> rows = new ArrayList<>();
    for (Path folder : folders()) {
      rows.add(measure(folder, jdks));
    }
    List<String> means = new ArrayList<>(List.of("Geometric mean", "", ""));
    for (int side = 2; side < 2 + jdks.size(); side++) {
      means.addAll(List.of("", meanRatio(rows, 0, side), meanRatio(rows, 1, side)));
    }
    means.addAll(List.of(meanRatio(rows, 2, 2 + jdks.size()), ""));
    Table.row(means.toArray());
  }

  /** Times whole processes, from their start to their first result. */
  static void firstResults() throws IOException, InterruptedException {
    Table.header("Start and run once", "Opsmith", "PyTorch", "Share of PyTorch's time");
    for (Path folder : folders()) {
      double ours =
          Commands.peer(
              "launch",
              Commands.JAVA,
              "--add-modules=jdk.incubator.vector",
              "-cp",
              System.getProperty("java.class.path"),
              FirstResult.class.getName(),
              folder)[0];
      double peer = Commands.peer("launch_exported", folder)[0];
      Table.row(
          String.valueOf(folder.getFileName()),
          Table.time(ours),
          Table.time(peer),
          Table.number(ours / peer));
    }
  }

  /**
   * Prints a row, and returns the times of ONNX Runtime, of PyTorch, of each JDK, and of two
   * threads on the first JDK.
   */
  private static double[] measure(Path folder, List<Path> jdks)
      throws IOException, InterruptedException, RunnerException {
    boolean hasOnnx =
        Files.exists(folder.resolve("model.onnx"))
            && Networks.class.getResource("OnnxBenchmark.class") != null;
    double[] bytes = {0};
    List<Rounds.Side> sides = new ArrayList<>();
    sides.add(
        () ->
            hasOnnx
                ? Jmh.run(Jmh.options(ONNX_BENCHMARK, "run").param("folder", folder.toString()))
                    .nanos()
                : Double.NaN);
    sides.add(() -> Commands.peer("exported", folder)[0]);
    for (Path jdk : jdks) {
      sides.add(
          () -> {
            Jmh.Result result = Jmh.run(ours(folder, jdk, 1));
            bytes[0] = Math.max(bytes[0], result.bytes());
            return result.nanos();
          });
    }
    sides.add(() -> Jmh.run(ours(folder, jdks.get(0), 2)).nanos());
    double[] nanos = Rounds.fastest(sides.toArray(Rounds.Side[]::new));

    List<String> cells =
        new ArrayList<>(
            List.of(
                String.valueOf(folder.getFileName()),
                hasOnnx ? Table.time(nanos[0]) : "",
                Table.time(nanos[1])));
    for (int side = 2; side < nanos.length - 1; side++) {
      cells.addAll(
          List.of(
              Table.time(nanos[side]),
              hasOnnx ? Table.ratio(nanos[0] / nanos[side]) : "",
              Table.ratio(nanos[1] / nanos[side])));
    }
    Tensor output = Npy.read(folder.resolve("expected.npy"));
    cells.add(Table.ratio(nanos[2] / nanos[nanos.length - 1]));
    cells.add(
        Table.number((bytes[0] - (double) (output.numel() * output.dtype().bytes())) / 1e6)
            + " MB");
    Table.row(cells.toArray());
    return nanos;
  }

  private static ChainedOptionsBuilder ours(Path folder, Path jdk, int threads) {
    return Jmh.options(ModelBenchmark.class, "run", threads)
        .jvm(jdk.resolve("bin").resolve("java").toString())
        .param("folder", folder.toString());
  }

  private static String meanRatio(List<double[]> rows, int peer, int ours) {
    OptionalDouble mean =
        rows.stream()
            .mapToDouble(row -> Math.log(row[peer] / row[ours]))
            .filter(Double::isFinite)
            .average();
    return mean.isEmpty() ? "" : Table.ratio(Math.exp(mean.getAsDouble()));
  }

  private static List<Path> folders() throws IOException {
    try (Stream<Path> files =
        Files.list(Commands.pathIn("networks", "a folder of exported networks"))) {
      return files.filter(folder -> Files.exists(folder.resolve("model.pt2"))).sorted().toList();
    }
  }
}
