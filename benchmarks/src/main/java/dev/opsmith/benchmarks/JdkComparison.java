package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures some rows in one process of PyTorch and in one of each JDK, on one thread. */
final class JdkComparison {
  private JdkComparison() {}

  /**
   * Takes the peer's function and our main class. Both get the arguments, and print a time for each
   * row.
   */
  static void print(
      String title, double goal, List<String> rows, String peer, Class<?> ours, List<?> arguments)
      throws IOException, InterruptedException {
    List<Path> jdks = jdks();
    double[][] nanos = new double[jdks.size() + 1][];
    for (int round = 0; round < Rounds.COUNT; round++) {
      nanos[0] =
          least(
              nanos[0],
              Commands.peer(Stream.concat(Stream.of(peer), arguments.stream()).toArray()));
      for (int i = 0; i < jdks.size(); i++) {
        nanos[i + 1] = least(nanos[i + 1], measure(jdks.get(i), ours, arguments));
      }
    }
    List<String> titles = new ArrayList<>(List.of(title, "PyTorch"));
    jdks.forEach(jdk -> titles.addAll(List.of(String.valueOf(jdk.getFileName()), "Over PyTorch")));
    Table.header(titles.toArray(String[]::new));
    printRows(rows, goal, nanos);
  }

  static List<Path> jdks() {
    return Stream.of(System.getProperty("jdks", System.getProperty("java.home")).split(",", -1))
        .map(Path::of)
        .toList();
  }

  private static double[] measure(Path jdk, Class<?> main, List<?> arguments)
      throws IOException, InterruptedException {
    List<Object> command =
        new ArrayList<>(
            List.of(
                "--add-modules=jdk.incubator.vector",
                "-Dopsmith.threads=1",
                "-Xms3g",
                "-Xmx3g",
                "-XX:+AlwaysPreTouch",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(arguments);
    return Commands.numbers(Commands.javaOf(jdk, command.toArray()));
  }

  /** The first figures are PyTorch's. */
  private static void printRows(List<String> rows, double goal, double[][] nanos) {
    double[] logs = new double[nanos.length];
    for (int row = 0; row < rows.size(); row++) {
      List<String> cells = new ArrayList<>(List.of(rows.get(row), Table.time(nanos[0][row])));
      for (int side = 1; side < nanos.length; side++) {
        cells.addAll(
            List.of(Table.time(nanos[side][row]), Table.ratio(nanos[0][row] / nanos[side][row])));
        logs[side] += Math.log(nanos[0][row] / nanos[side][row]);
      }
      Table.row(cells.toArray());
    }
    List<String> means =
        new ArrayList<>(List.of("Geometric mean (goal " + Table.goal(goal) + ")", ""));
    Arrays.stream(logs)
        .skip(1)
        .forEach(sum -> means.addAll(List.of("", Table.ratio(Math.exp(sum / rows.size())))));
    Table.row(means.toArray());
  }

  private static double[] least(double @Nullable [] earlier, double[] round) {
    Arrays.setAll(round, i -> earlier == null ? round[i] : Math.min(earlier[i], round[i]));
    return round;
  }
}
