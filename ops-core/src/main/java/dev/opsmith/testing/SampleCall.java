package dev.opsmith.testing;

import dev.opsmith.Generator;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One call, on its own copies of the arguments, and what came of it. */
record SampleCall(
    Operator operator, Map<String, @Nullable Object> arguments, List<@Nullable Object> returns) {

  /** Takes a way to copy a CPU tensor, and does the same on each argument's own device. */
  static SampleCall run(
      Operator operator,
      Map<String, ? extends @Nullable Object> given,
      UnaryOperator<Tensor> copy) {
    return run(operator, given, (argument, tensor) -> Values.onItsDevice(tensor, copy));
  }

  static SampleCall run(
      Operator operator,
      Map<String, ? extends @Nullable Object> given,
      BiFunction<Argument, Tensor, Tensor> copy) {
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>(given);
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().kind() == Type.Kind.GENERATOR) {
        arguments.put(argument.name(), Generator.seeded(1));
      } else {
        arguments.computeIfPresent(
            argument.name(),
            (name, value) -> Values.map(value, tensor -> copy.apply(argument, tensor)));
      }
    }
    return new SampleCall(
        operator,
        arguments,
        Values.returns(operator.callNamed(arguments), operator.schema().returns().size()));
  }

  /** The arguments that the call may write to. */
  List<@Nullable Object> written() {
    List<@Nullable Object> written = new ArrayList<>();
    for (Argument argument : operator.schema().arguments()) {
      if (writes(operator, argument)) {
        written.add(arguments.get(argument.name()));
      }
    }
    return written;
  }

  /** Returns its results, and then what else it wrote to. */
  List<@Nullable Object> outcome() {
    List<@Nullable Object> all = new ArrayList<>(returns);
    written().stream().filter(each -> !returns.contains(each)).forEach(all::add);
    return all;
  }

  static boolean writes(Operator operator, Argument argument) {
    return argument.type().isMutable()
        || operator.tags(argument.name()).contains(ArgumentTag.WRITTEN);
  }

  boolean agreesWith(SampleCall other) {
    return Values.agree(returns, other.returns, false)
        && Values.agree(written(), other.written(), false);
  }
}
