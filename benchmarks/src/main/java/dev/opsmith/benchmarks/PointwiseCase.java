package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * One call of the pointwise suite. It is handed to both sides as text.
 *
 * @param name a user's operator, or a built-in operator's out overload
 * @param low the lower end of the range that the elements are drawn from
 */
record PointwiseCase(Kind kind, String name, DType dtype, double low, double high) {
  enum Kind {
    FORWARD,
    BACKWARD,
    OUT,
    ROWS
  }

  static PointwiseCase parse(String text) {
    String[] words = text.toUpperCase(Locale.ROOT).split(":", -1);
    return new PointwiseCase(
        Kind.valueOf(words[0]),
        text.split(":", -1)[1],
        DType.valueOf(words[2]),
        Double.parseDouble(words[3]),
        Double.parseDouble(words[4]));
  }

  /** Returns the call, on tensors of this many rows of 1,024 elements. */
  Supplier<Tensor> prepare(int rows) {
    Operator operator = Operators.get((kind == Kind.OUT ? "aten::" : "benchmarks::") + name);
    Generator generator = Generator.seeded(1);
    Map<String, Object> arguments = new HashMap<>();
    List<Tensor> inputs = new ArrayList<>();
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().kind() == Type.Kind.TENSOR) {
        Tensor drawn =
            Ops.rand(new long[] {rows, 1024}, generator).mul(high - low).add(low).to(dtype);
        Tensor tensor =
            switch (argument.name()) {
              case "condition" -> drawn.gt(0);
              case "weight" -> drawn.select(0, 0);
              case "out" -> outFor(arguments);
              default -> kind == Kind.BACKWARD ? drawn.requireGrad() : drawn;
            };
        arguments.put(argument.name(), tensor);
        inputs.add(tensor);
      }
    }
    Supplier<Tensor> forward = () -> (Tensor) Objects.requireNonNull(operator.callNamed(arguments));
    return kind == Kind.BACKWARD ? backward(forward.get(), inputs) : forward;
  }

  private Tensor outFor(Map<String, Object> arguments) {
    return (Tensor)
        Objects.requireNonNull(
            Operators.get("aten::" + name.replaceFirst("[._]out$", "") + suffix())
                .callNamed(arguments));
  }

  /** The out overloads of these three are not named after their functional ones. */
  private String suffix() {
    return name.matches("(add|mul|div)\\.out") ? ".Tensor" : "";
  }

  private static Supplier<Tensor> backward(Tensor result, List<Tensor> inputs) {
    Tensor gradient = result.detach().clone();
    return () -> {
      inputs.forEach(Tensor::clearGrad);
      result.backward(gradient);
      return Objects.requireNonNull(inputs.get(0).grad());
    };
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + ":" + name + ":" + dtype + ":" + low + ":" + high;
  }
}
