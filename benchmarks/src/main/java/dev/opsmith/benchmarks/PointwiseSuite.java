package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.benchmarks.PointwiseCase.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The suite of users' compiled bodies, their gradients, the built-in pointwise functions, and a
 * user's row kernel.
 */
final class PointwiseSuite {
  /** Cases whose geometric mean over PyTorch has a goal. */
  record Group(String title, double goal, List<PointwiseCase> cases) {}

  private static final List<String> FORMULAS =
      List.of("mish", "swiglu", "tanh_gelu", "soft_clip", "huber", "polynomial");

  private static final String BUILT_IN =
      "abs acos acosh add angle asin asinh atan atan2 atanh ceil cos cosh div elu eq.Tensor erf exp expm1 floor floor_divide"
          + " fmod.Tensor gelu hardsigmoid hardswish isinf isnan leaky_relu log log10 log1p log2 logical_and lt.Tensor maximum minimum mul"
          + " neg pow.Tensor_Tensor reciprocal relu remainder.Tensor round rsqrt sigmoid sign silu sin sinh sqrt tan tanh trunc where.self";

  static final List<Group> GROUPS =
      List.of(
          new Group("Bodies in float", 1.5, formulas(Kind.FORWARD, "_float")),
          new Group("Bodies in double", 0.7, formulas(Kind.FORWARD, "_double")),
          new Group("Backward, bodies in float", 1.5, formulas(Kind.BACKWARD, "_float")),
          new Group("Backward, bodies in double", 1.5, formulas(Kind.BACKWARD, "_double")),
          new Group("Built in, float32", 0.8, builtIn(DType.FLOAT32)),
          new Group("Built in, float64", 0.8, builtIn(DType.FLOAT64)),
          new Group(
              "A user's RMS norm",
              1,
              List.of(new PointwiseCase(Kind.ROWS, "row_rms_norm", DType.FLOAT32, -4, 4))));

  private PointwiseSuite() {}

  static void compare() throws IOException, InterruptedException {
    List<Path> jdks =
        Stream.of(System.getProperty("jdks", System.getProperty("java.home")).split(",", -1))
            .map(Path::of)
            .toList();
    for (Group group : GROUPS) {
      double[][] nanos = new double[jdks.size() + 1][];
      for (int round = 0; round < Rounds.COUNT; round++) {
        nanos[0] =
            least(
                nanos[0],
                Commands.peer(
                    Stream.concat(Stream.of("pointwise"), group.cases().stream()).toArray()));
        for (int i = 0; i < jdks.size(); i++) {
          nanos[i + 1] = least(nanos[i + 1], measure(jdks.get(i), group.cases()));
        }
      }
      print(group, jdks, nanos);
    }
  }

  private static double[] measure(Path jdk, List<PointwiseCase> cases)
      throws IOException, InterruptedException {
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "--add-modules=jdk.incubator.vector",
                "-Dopsmith.threads=1",
                "-Xms3g",
                "-Xmx3g",
                "-XX:+AlwaysPreTouch",
                "-cp",
                System.getProperty("java.class.path"),
                PointwiseBenchmark.class.getName()));
    arguments.addAll(cases);
    return Commands.numbers(Commands.javaOf(jdk, arguments.toArray()));
  }

  /** The first row of figures is PyTorch's. */
  private static void print(Group group, List<Path> jdks, double[][] nanos) {
    List<String> titles = new ArrayList<>(List.of(group.title(), "PyTorch"));
    jdks.forEach(jdk -> titles.addAll(List.of(String.valueOf(jdk.getFileName()), "Over PyTorch")));
    Table.header(titles.toArray(String[]::new));
    double[] logs = new double[nanos.length];
    for (int row = 0; row < group.cases().size(); row++) {
      List<String> cells =
          new ArrayList<>(List.of(group.cases().get(row).name(), Table.time(nanos[0][row])));
      for (int side = 1; side < nanos.length; side++) {
        cells.addAll(
            List.of(Table.time(nanos[side][row]), Table.ratio(nanos[0][row] / nanos[side][row])));
        logs[side] += Math.log(nanos[0][row] / nanos[side][row]);
      }
      Table.row(cells.toArray());
    }
    List<String> means =
        new ArrayList<>(List.of("Geometric mean (goal " + Table.goal(group.goal()) + ")", ""));
    Arrays.stream(logs)
        .skip(1)
        .forEach(
            sum -> means.addAll(List.of("", Table.ratio(Math.exp(sum / group.cases().size())))));
    Table.row(means.toArray());
  }

  private static double[] least(double @Nullable [] earlier, double[] round) {
    Arrays.setAll(round, i -> earlier == null ? round[i] : Math.min(earlier[i], round[i]));
    return round;
  }

  private static List<PointwiseCase> formulas(Kind kind, String suffix) {
    return FORMULAS.stream()
        .map(name -> new PointwiseCase(kind, name + suffix, DType.FLOAT32, -4, 4))
        .toList();
  }

  private static List<PointwiseCase> builtIn(DType dtype) {
    List<PointwiseCase> cases = new ArrayList<>();
    for (String name : BUILT_IN.split(" ", -1)) {
      double low =
          name.matches("acos|asin|atanh")
              ? -0.99
              : name.equals("acosh") ? 1 : name.matches("log.{0,2}|r?sqrt|pow.*") ? 0.01 : -4;
      cases.add(
          new PointwiseCase(
              Kind.OUT,
              name + (name.contains(".") ? "_out" : ".out"),
              dtype,
              low,
              low == -0.99 ? 0.99 : 4));
    }
    return cases;
  }
}
