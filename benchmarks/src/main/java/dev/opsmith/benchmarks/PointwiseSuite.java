package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.benchmarks.PointwiseCase.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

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
    for (Group group : GROUPS) {
      JdkComparison.print(
          group.title(),
          group.goal(),
          group.cases().stream().map(PointwiseCase::name).toList(),
          "pointwise",
          PointwiseBenchmark.class,
          group.cases());
    }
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
