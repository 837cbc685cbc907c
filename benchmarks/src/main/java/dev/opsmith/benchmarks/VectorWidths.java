package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The suite that runs every vector kernel in every setting, on each JDK that it is given. */
final class VectorWidths {
  /** What {@link VectorBenchmark} prints, with the least of each number over the rounds. */
  @SuppressWarnings("EnumOrdinal") // The benchmark prints the kernels in the order of the enum.
  private static final class Figures {
    private final double[] least = new double[2 * VectorKernel.values().length];

    Figures() {
      Arrays.fill(least, Double.POSITIVE_INFINITY);
    }

    void add(double[] round) {
      Arrays.setAll(least, i -> Math.min(least[i], round[i]));
    }

    double nanos(VectorKernel kernel) {
      return least[2 * kernel.ordinal()];
    }

    double bytes(VectorKernel kernel) {
      return least[2 * kernel.ordinal() + 1];
    }

    String describe(VectorKernel kernel) {
      return Table.time(nanos(kernel)) + ", " + Table.number(bytes(kernel) / 1e3) + " kB";
    }
  }

  private record Column(VectorSetting setting, Figures vectors, Figures scalar) {
    boolean isWidth() {
      return setting.bits > 0;
    }
  }

  private VectorWidths() {}

  static void compare() throws IOException, InterruptedException {
    for (String home : System.getProperty("jdks", System.getProperty("java.home")).split(",", -1)) {
      Path jdk = Path.of(home);
      List<Column> columns = measure(jdk);
      List<String> titles = new ArrayList<>(List.of(String.valueOf(jdk.getFileName())));
      for (Column column : columns) {
        titles.add(column.setting.title);
        if (column.isWidth()) {
          titles.add("Without the module");
        }
      }
      titles.addAll(List.of("Least over scalar (goal 1x)", "Least over narrower (goal 0.67x)"));
      Table.header(titles.toArray(String[]::new));
      for (VectorKernel kernel : VectorKernel.values()) {
        printRow(kernel, columns);
      }
    }
  }

  private static List<Column> measure(Path jdk) throws IOException, InterruptedException {
    List<Column> columns =
        VectorSetting.available(jdk).stream()
            .map(setting -> new Column(setting, new Figures(), new Figures()))
            .toList();
    for (int round = 0; round < Rounds.COUNT; round++) {
      for (Column column : columns) {
        column.vectors.add(column.setting.run(jdk, VectorBenchmark.class));
        if (column.isWidth()) {
          column.scalar.add(column.setting.runScalar(jdk, VectorBenchmark.class));
        }
      }
    }
    return columns;
  }

  private static void printRow(VectorKernel kernel, List<Column> columns) {
    List<String> cells = new ArrayList<>(List.of(kernel.name().toLowerCase(Locale.ROOT)));
    double overScalar = Double.POSITIVE_INFINITY;
    double overNarrower = Double.POSITIVE_INFINITY;
    double fastestNarrower = Double.POSITIVE_INFINITY;
    for (Column column : columns) {
      cells.add(column.vectors.describe(kernel));
      if (column.isWidth()) {
        cells.add(column.scalar.describe(kernel));
        double nanos = column.vectors.nanos(kernel);
        overScalar = Math.min(overScalar, column.scalar.nanos(kernel) / nanos);
        overNarrower = Math.min(overNarrower, fastestNarrower / nanos);
        fastestNarrower = Math.min(fastestNarrower, nanos);
      }
    }
    cells.add(Table.ratio(overScalar));
    cells.add(Double.isFinite(overNarrower) ? Table.ratio(overNarrower) : "");
    Table.row(cells.toArray());
  }
}
