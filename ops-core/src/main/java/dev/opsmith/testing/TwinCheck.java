package dev.opsmith.testing;

import dev.opsmith.DType;
import dev.opsmith.Operator;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.kernel.Vectors;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a pointwise operator's vector twins with its scalar bodies. A small sample never reaches
 * a twin, and a large one hardly reaches the body. So the sample's elements are computed once as a
 * long run, and once one at a time.
 */
final class TwinCheck {
  /** A whole number of vectors of any width. */
  private static final int RUN = 256;

  private static final List<DType> TWIN_DTYPES =
      List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64);

  private final Operator operator;
  private final Map<String, ? extends @Nullable Object> arguments;

  /** Each tensor that is read, as {@link #RUN} elements on the CPU. */
  private final Map<String, Tensor> operands = new LinkedHashMap<>();

  private TwinCheck(Operator operator, Map<String, ? extends @Nullable Object> arguments) {
    this.operator = operator;
    this.arguments = arguments;
  }

  static List<String> faults(Operator operator, Map<String, ? extends @Nullable Object> arguments) {
    if (!(operator instanceof RegisteredOperator registered
            && registered.definition().hasVectorTwin())
        || !Vectors.isEnabled()) {
      return List.of();
    }
    TwinCheck check = new TwinCheck(operator, arguments);
    return check.takeOperands()
        ? TWIN_DTYPES.stream().flatMap(dtype -> check.fault(dtype).stream()).toList()
        : List.of();
  }

  /** Repeats a short sample and thins out a long one. Returns false if it has no elements. */
  private boolean takeOperands() {
    List<String> names = new ArrayList<>();
    List<Tensor> given = new ArrayList<>();
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().kind() == Type.Kind.TENSOR && !argument.isOut()) {
        names.add(argument.name());
        given.add(Values.onCpu(asTensor(arguments.get(argument.name()))).detach());
      }
    }
    List<Tensor> stretched = Ops.broadcastTensors(given);
    long count = stretched.get(0).numel();
    if (count == 0) {
      return false;
    }
    Tensor picks = Tensor.of(LongStream.range(0, RUN).map(i -> i * count / RUN).toArray());
    for (int i = 0; i < names.size(); i++) {
      operands.put(names.get(i), stretched.get(i).reshape(count).indexSelect(0, picks));
    }
    return true;
  }

  /** Each dtype has a twin of its own, so all are tried, whichever the sample has. */
  private Optional<String> fault(DType dtype) {
    List<Tensor> expected = new ArrayList<>();
    try {
      for (int i = 0; i < RUN; i++) {
        expected.add(call(element(i), dtype));
      }
    } catch (RuntimeException notMeantForThisDtype) {
      // As an integer, a sample of 0.5 may become a divisor of zero.
      return Optional.empty();
    }
    Tensor actual;
    try {
      actual = call(UnaryOperator.identity(), dtype);
    } catch (RuntimeException e) {
      return Optional.of("fails in its vector twin on " + dtype + ": " + e);
    }
    for (int i = 0; i < RUN; i++) {
      Tensor own = element(i).apply(actual);
      if (!Values.agree(expected.get(i), own, false)) {
        List<Scalar> elements =
            operands.values().stream().map(element(i)).map(each -> each.to(dtype).item()).toList();
        return Optional.of(
            "gives %s in its vector twin and %s in its body, for the %s elements %s"
                .formatted(own.item(), expected.get(i).item(), dtype, elements));
      }
    }
    return Optional.empty();
  }

  private Tensor call(UnaryOperator<Tensor> part, DType dtype) {
    Map<String, @Nullable Object> own = new LinkedHashMap<>(arguments);
    operands.forEach((name, operand) -> own.put(name, Values.pack(part.apply(operand)).to(dtype)));
    for (Argument argument : operator.schema().arguments()) {
      if (argument.isOut()) {
        own.put(argument.name(), Tensor.zeros(dtype, 0));
      }
    }
    return (Tensor) Objects.requireNonNull(operator.callNamed(own));
  }

  private static UnaryOperator<Tensor> element(int index) {
    return tensor -> tensor.narrow(0, index, 1);
  }

  /** A call by name takes a number in place of a tensor. */
  private static Tensor asTensor(@Nullable Object value) {
    return value instanceof Number number
        ? Tensor.number(number)
        : (Tensor) Objects.requireNonNull(value);
  }
}
