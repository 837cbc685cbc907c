package dev.opsmith.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How compiling a library, and a process's first call to it, grow with the number of operators. */
final class ProcessorScale {
  private static final Path TOOL = Path.of("ops-core", "target", "opsmith.jar");
  private static final int COMPILATIONS = 3;
  private static final int LAUNCHES = 21;

  /** A compilation's median times, in nanoseconds. */
  private record Build(Path classes, double total, double processor) {}

  private final Path folder;

  private ProcessorScale(Path folder) {
    this.folder = folder;
  }

  static void run() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("opsmith-scale");
    try {
      new ProcessorScale(folder).measure();
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void measure() throws IOException, InterruptedException {
    Table.header("Library", "javac in all", "The processor's share", "Ratio");
    Build small = compile("small", synthetic(600));
    Table.row("600 operators", Table.time(small.total()), Table.time(small.processor()), "");
    Build large = compile("large", synthetic(6000));
    Table.row(
        "6,000 operators",
        Table.time(large.total()),
        Table.time(large.processor()),
        Table.ratio(large.total() / small.total())
            + " and "
            + Table.ratio(large.processor() / small.processor())
            + " those of 600");
    String reference = System.getProperty("opsmith.reference", "");
    if (reference.isEmpty()) {
      System.out.println(
          "ATen is left out: -Dopsmith.reference names no folder with all-schemas.txt.");
    } else {
      compareWithTorchgen(Path.of(reference, "all-schemas.txt"));
    }
    Table.header("First call, 6,000 operators", "Process", "Over an empty JVM");
    double empty = launch(large, "none");
    for (String way : List.of("none", "stub", "name")) {
      double nanos = way.equals("none") ? empty : launch(large, way);
      Table.row(way, Table.time(nanos), Table.time(nanos - empty));
    }
  }

  private void compareWithTorchgen(Path schemas) throws IOException, InterruptedException {
    Build aten = compile("aten", Files.readString(schemas).replace("aten::", "ported::"));
    double torchgen = Commands.peer("torchgen", folder.resolve("torchgen"))[0];
    long count =
        Files.readAllLines(aten.classes().resolve("META-INF/opsmith/ported/schemas.txt")).size();
    Table.row(
        "ATen, " + count + " operators",
        Table.time(aten.total()),
        Table.time(aten.processor()),
        Table.number(aten.processor() / torchgen) + " of torchgen's " + Table.time(torchgen));
  }

  /** Functional and out overloads with defaults, in the proportions of a real library. */
  private static String synthetic(int count) {
    String[] shapes = {
      "(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor",
      ".out(Tensor self, Tensor other, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)",
      ".dim(Tensor self, int[1] dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor"
    };
    return String.join(
        "\n",
        IntStream.range(0, count).mapToObj(i -> "ported::op" + i / 3 + shapes[i % 3]).toList());
  }

  private Build compile(String name, String schemas) throws IOException, InterruptedException {
    Path root = Files.createDirectory(folder.resolve(name));
    Path sources = root.resolve("sources");
    Commands.javaAllowing(
        1,
        "-jar",
        TOOL,
        "skeleton",
        Files.writeString(root.resolve("schemas.txt"), schemas),
        "--package",
        "ported",
        "--out",
        sources);
    List<double[]> times = new ArrayList<>();
    for (int i = 0; i < COMPILATIONS; i++) {
      String classPath = System.getProperty("java.class.path");
      times.add(
          Commands.numbers(
              Commands.java(
                  "-cp",
                  classPath,
                  TimedCompilation.class.getName(),
                  sources,
                  root.resolve("classes" + i),
                  TOOL)));
    }
    return new Build(
        root.resolve("classes0"),
        median(times.stream().mapToDouble(time -> time[0]).toArray()),
        median(times.stream().mapToDouble(time -> time[1]).toArray()));
  }

  /** The skeleton's kernels throw, which shows that the call arrived. */
  private double launch(Build build, String way) throws IOException, InterruptedException {
    String tensor = "dev.opsmith.Tensor.of(new float[1])";
    String call =
        switch (way) {
          case "stub" -> "ported.PortedOps.op1999(" + tensor + ", " + tensor + ");";
          case "name" -> "dev.opsmith.Operators.get(\"ported::op1999\").call(" + tensor + ", 2);";
          default -> "";
        };
    Path main = Files.createDirectory(folder.resolve(way));
    Path source =
        Files.writeString(
            main.resolve("Main.java"),
            "class Main { public static void main(String[] a) { try { "
                + call
                + " } catch (UnsupportedOperationException e) {} } }");
    Path jar = folder.resolve("library.jar");
    if (Files.notExists(jar)) {
      Commands.java("-m", "jdk.jartool/sun.tools.jar.Main", "cf", jar, "-C", build.classes(), ".");
    }
    String classPath =
        String.join(File.pathSeparator, main.toString(), jar.toString(), TOOL.toString());
    Commands.java("-m", "jdk.compiler/com.sun.tools.javac.Main", "-cp", classPath, source);
    double[] times = new double[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++) {
      long start = System.nanoTime();
      Commands.java("-cp", classPath, "Main");
      times[i] = (double) (System.nanoTime() - start);
    }
    return median(times);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
