package dev.opsmith.benchmarks;

import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.function.Function;

/** The operator calls that are measured. {@code peers.py} knows each by the same name. */
public enum Operation {
  ADD_ONE("add, 1 element", x -> x[0].add(x[1]), shape(1), shape(1)),
  ADD("add, 1M", x -> x[0].add(x[1]), shape(1 << 20), shape(1 << 20)),
  ADD_OUT(
      "add into out, 1M",
      x -> x[0].addOut(x[1], x[2]),
      shape(1 << 20),
      shape(1 << 20),
      shape(1 << 20)),
  BROADCAST("add, 1024 x 1 and 1024", x -> x[0].add(x[1]), shape(1024, 1), shape(1024)),
  EXP_OUT("exp into out, 1M", x -> x[0].expOut(x[1]), shape(1 << 20), shape(1 << 20)),
  GELU("gelu, 1M", x -> x[0].gelu(), shape(1 << 20)),
  SUM("sum, 1M", x -> x[0].sum(), shape(1 << 20)),
  SOFTMAX("softmax, 1024 x 1024", x -> x[0].softmax(-1), shape(1024, 1024)),
  LAYER_NORM(
      "layer_norm, 1024 x 1024",
      x -> Ops.layerNorm(x[0], shape(1024), x[1], x[2]),
      shape(1024, 1024),
      shape(1024),
      shape(1024)),
  MM("mm, 1024 x 1024 x 1024", x -> x[0].mm(x[1]), shape(1024, 1024), shape(1024, 1024)),
  CONV(
      "conv2d, 3 x 3 on 64 x 56 x 56",
      x -> Ops.conv2d(x[0], x[1]),
      shape(1, 64, 56, 56),
      shape(64, 64, 3, 3));

  final String title;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to these.
  private final long[][] shapes;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<Tensor[], Tensor> call;

  Operation(String title, Function<Tensor[], Tensor> call, long[]... shapes) {
    this.title = title;
    this.call = call;
    this.shapes = shapes;
  }

  Tensor[] operands() {
    Generator generator = Generator.seeded(1);
    return Arrays.stream(shapes).map(shape -> Ops.randn(shape, generator)).toArray(Tensor[]::new);
  }

  Tensor call(Tensor[] operands) {
    return call.apply(operands);
  }

  /** As JSON. */
  String shapes() {
    return Arrays.deepToString(shapes);
  }

  private static long[] shape(long... sizes) {
    return sizes;
  }
}
