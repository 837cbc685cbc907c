package dev.opsmith.benchmarks;

import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/**
 * The operator calls that are measured, and the speed over PyTorch's that each aims at; 0 for none.
 * {@code peers.py} knows each by the same name.
 */
public enum Operation {
  ADD_ONE("add, 1 element", 28, x -> x[0].add(x[1]), "1", "1"),
  ADD("add, 1M", 0, x -> x[0].add(x[1]), "N", "N"),
  ADD_OUT("add into out, 1M", 1, x -> x[0].addOut(x[1], x[2]), "N", "N", "N"),
  EXP_OUT("exp into out, 1M", 1, x -> x[0].expOut(x[1]), "N", "N"),
  GELU("gelu, 1M", 1, x -> x[0].gelu(), "N"),
  SUM("sum, 1M", 1, x -> x[0].sum(), "N"),
  SOFTMAX("softmax, 1024 x 1024", 1, x -> x[0].softmax(-1), "R 1024"),
  LAYER_NORM(
      "layer_norm, 1024 x 1024",
      1,
      x -> Ops.layerNorm(x[0], x[1].shape(), x[1], x[2]),
      "R 1024",
      "1024",
      "1024"),
  FORMULA("a user's five steps, 1M", 2, x -> BenchmarksOps.formula(x[0], x[1]), "N", "N"),
  MM("mm, 1024 x 1024 x 1024", 1.2, x -> x[0].mm(x[1]), "R 1024", "1024 1024"),
  MM_LAYER("mm, 128 x 768 x 3072", 1.2, x -> x[0].mm(x[1]), "128 768", "768 C"),
  MM_VECTOR("mm, 1 x 768 x 3072", 1.2, x -> x[0].mm(x[1]), "1 768", "768 C"),
  MM_LEFT_TRANSPOSED(
      "mm, 128 x 768 x 3072, left transposed", 1.2, x -> x[0].t().mm(x[1]), "768 128", "768 C"),
  MM_RIGHT_TRANSPOSED(
      "mm, 128 x 768 x 3072, right transposed", 1.2, x -> x[0].mm(x[1].t()), "128 768", "C 768"),
  CONV("conv2d, 3 x 3 on 64 x 56 x 56", 0, x -> Ops.conv2d(x[0], x[1]), "B 64 56 56", "64 64 3 3");

  /** The sizes that grow when the work is scaled up. */
  private static final Map<String, Long> SCALED =
      Map.of("N", 1L << 20, "R", 1024L, "C", 3072L, "B", 1L);

  final String title;
  final double goal;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to these.
  private final String[] shapes;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<Tensor[], Tensor> call;

  Operation(String title, double goal, Function<Tensor[], Tensor> call, String... shapes) {
    this.title = title;
    this.goal = goal;
    this.call = call;
    this.shapes = shapes;
  }

  Tensor[] operands(int scale) {
    Generator generator = Generator.seeded(1);
    return Arrays.stream(shapes(scale))
        .map(shape -> Ops.randn(shape, generator))
        .toArray(Tensor[]::new);
  }

  Tensor call(Tensor[] operands) {
    return call.apply(operands);
  }

  boolean isProduct() {
    return name().startsWith("MM");
  }

  long[][] shapes(int scale) {
    return Arrays.stream(shapes)
        .map(
            shape ->
                Arrays.stream(shape.split(" "))
                    .mapToLong(
                        size ->
                            SCALED.containsKey(size)
                                ? SCALED.get(size) * scale
                                : Long.parseLong(size))
                    .toArray())
        .toArray(long[][]::new);
  }

  /** Calls every operation often enough for the JIT to have seen them all, as in a real program. */
  static void useAll() {
    for (Operation operation : values()) {
      Tensor[] operands = operation.operands(1);
      for (int i = 0; i < 3; i++) {
        operation.call(operands);
      }
    }
    Tensor small = Ops.rand(4, 8);
    for (int i = 0; i < 5000; i++) {
      small.mul(small).sub(small).tanh().relu().div(2).t().sigmoid().sqrt().sum();
    }
  }
}
