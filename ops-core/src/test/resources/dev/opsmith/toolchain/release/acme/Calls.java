package acme;

import dev.opsmith.*;
import dev.opsmith.testing.OpCheck;
import java.util.*;

/** Prints calls.txt. */
final class Calls {
  public static void main(String[] arguments) {
    Tensor x = Tensor.of(new float[] {1, -2, 3, 4});
    show("pointwise", () -> AcmeOps.scale(x));
    show("twin", () -> AcmeOps.scale(Ops.ones(1000), 3).sum());
    show("in place", () -> AcmeOps.scale_(Tensor.of(new int[] {1, 2}), 4));
    show("out", () -> AcmeOps.scaleOut(x, Ops.zeros(0)));
    show("overflow", () -> AcmeOps.scale(Tensor.of(new long[] {Long.MAX_VALUE})));
    show("mask", () -> AcmeOps.keep(AcmeOps.above(x, Ops.ones(1)), x));
    show("kernel", () -> AcmeOps.range(x));
    show("kernel out", () -> AcmeOps.rangeOut(x, Ops.zeros(0)));
    show("record", () -> AcmeOps.halves(x).second());
    show("enum", () -> AcmeOps.pick(List.of(x, x.neg()), Kernels.Side.HIGH, 0.5));
    show("by name", () -> (Tensor) Operators.get("acme::pick").call(List.of(x, x.neg()), "high"));
    Tensor bumped = x.clone();
    AcmeOps.bump_(List.of(bumped), List.of(10));
    show("lists", () -> bumped);
    System.out.println("varargs: " + AcmeOps.area(3, 4));
    show("built-in varargs", () -> Ops.arange(12.0).view(1, 3, 4).maxPool2d(3, 2));

    Tensor leaf = x.clone().requireGrad();
    AcmeOps.halves(AcmeOps.scale(leaf, 3)).first().sum().backward();
    show("gradient", leaf::grad);
    show("backend", () -> x.to(Device.of("shelf")).neg());
    show("fallback", () -> AcmeOps.scale(x.to(Device.of("shelf"))));
    show("interceptor", () -> AcmeOps.scale(new Tagged(x)));
    show("override", () -> new Tagged(x).relu());
    System.out.println("subclass: " + AcmeOps.halves(new Tagged(x)).first().getClass());

    OpCheck.of("acme::scale").check(Map.of("self", x));
    Operator scale = Operators.get("acme::scale");
    System.out.println(scale.schema() + " " + scale.isDifferentiable() + " " + scale.kernels().get(0).method());
  }

  /** Prints a result to four decimals, which other rounding does not reach, or else the refusal. */
  static void show(String label, java.util.function.Supplier<Tensor> call) {
    StringBuilder line = new StringBuilder(label + ":");
    try {
      Tensor result = call.get();
      line.append(" " + result.dtype().name() + Arrays.toString(result.shape()));
      for (double value : result.toDoubleArray()) {
        line.append(" " + Math.round(value * 1e4) / 1e4);
      }
    } catch (IllegalArgumentException e) {
      line.append(" refused");
    }
    System.out.println(line);
  }
}
