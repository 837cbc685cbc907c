package dev.opsmith.testing;

import dev.opsmith.Generator;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One call, on its own copies of the arguments, and what came of it. */
record Trial(
    Operator operator, Map<String, @Nullable Object> arguments, List<@Nullable Object> returns) {
  static Trial run(
      Operator operator,
      Map<String, ? extends @Nullable Object> given,
      UnaryOperator<Tensor> copy) {
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    given.forEach((name, value) -> arguments.put(name, Values.map(value, copy)));
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().kind() == Type.Kind.GENERATOR) {
        arguments.put(argument.name(), Generator.seeded(1));
      }
    }
    return new Trial(
        operator,
        arguments,
        Values.returns(operator.callNamed(arguments), operator.schema().returns().size()));
  }

  /** The arguments that the schema lets the call write to. */
  List<@Nullable Object> written() {
    List<@Nullable Object> written = new ArrayList<>();
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().isMutable()) {
        written.add(arguments.get(argument.name()));
      }
    }
    return written;
  }
}
