package dev.opsmith.program.graph;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.state.TensorAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a run's inputs against the graph's, and works out the variables in their shapes. */
final class InputChecks {
  /** A size that gives a variable its value: it is {@code factor * variable + rest}. */
  private record Source(int slot, int input, int dim, long factor, long rest) {}

  private final List<Graph.Port> ports;
  private final List<SizeExpression> conditions;
  private final Slots slots;
  private final List<Source> sources = new ArrayList<>();

  /** The inputs take the first slots. */
  InputChecks(Graph graph, Slots slots) {
    this.ports = graph.inputs();
    this.conditions = graph.conditions();
    this.slots = slots;
    ports.forEach(port -> slots.define(port.name()));
    findSources(size -> size instanceof SizeExpression.Variable);
    findSources(size -> size.variables().distinct().count() == 1);
    Stream.concat(ports.stream().flatMap(port -> port.shape().stream()), conditions.stream())
        .flatMap(SizeExpression::variables)
        .forEach(slots::of);
  }

  void accept(Tensor[] inputs, @Nullable Object[] values) {
    if (inputs.length != ports.size()) {
      throw new IllegalArgumentException(
          "the program takes %s%s%s, but got %s"
              .formatted(
                  ports.size(), ports.size() == 1 ? " input " : " inputs ", ports, inputs.length));
    }
    for (int i = 0; i < inputs.length; i++) {
      Tensor input = inputs[i];
      if (input == null
          || input.dtype() != ports.get(i).dtype()
          || input.dim() != ports.get(i).shape().size()) {
        throw refusal(i, input, "");
      }
      values[i] = input;
    }
    for (Source source : sources) {
      values[source.slot()] =
          (size(inputs, source.input(), source.dim()) - source.rest()) / source.factor();
    }
    for (int i = 0; i < inputs.length; i++) {
      List<SizeExpression> shape = ports.get(i).shape();
      for (int dim = 0; dim < shape.size(); dim++) {
        if (slots.evaluate(shape.get(dim), values).longValue() != size(inputs, i, dim)) {
          throw refusal(i, inputs[i], variables(shape.get(dim), values));
        }
      }
    }
    for (SizeExpression condition : conditions) {
      if (!slots.evaluate(condition, values).booleanValue()) {
        throw new IllegalArgumentException(
            "the program takes " + ports + " with " + condition + variables(condition, values));
      }
    }
  }

  /** A trace around this run need not hear of a size that may be anything. */
  private long size(Tensor[] inputs, int input, int dim) {
    return conditions.isEmpty()
            && ports.get(input).shape().get(dim) instanceof SizeExpression.Variable
        ? TensorAccess.state(inputs[input]).shape[dim]
        : inputs[input].size(dim);
  }

  private void findSources(Predicate<SizeExpression> isSuitable) {
    for (int input = 0; input < ports.size(); input++) {
      List<SizeExpression> shape = ports.get(input).shape();
      for (int dim = 0; dim < shape.size(); dim++) {
        SizeExpression size = shape.get(dim);
        String variable = size.variables().findFirst().orElse("");
        if (isSuitable.test(size) && !slots.has(variable)) {
          long rest = size.evaluate(name -> Scalar.of(0)).longValue();
          long factor = size.evaluate(name -> Scalar.of(1)).longValue() - rest;
          if (factor > 0) {
            sources.add(new Source(slots.define(variable), input, dim, factor, rest));
          }
        }
      }
    }
  }

  private String variables(SizeExpression expression, @Nullable Object[] values) {
    return expression
        .variables()
        .distinct()
        .map(name -> ", and " + name + " is " + values[slots.of(name)])
        .collect(Collectors.joining());
  }

  private IllegalArgumentException refusal(int position, @Nullable Tensor input, String more) {
    Graph.Port port = ports.get(position);
    return new IllegalArgumentException(
        "input %s (%s) must be %s %s, but is %s%s"
            .formatted(
                position,
                port.name(),
                port.dtype(),
                port.shape(),
                input == null ? "null" : input.dtype() + " " + Arrays.toString(input.shape()),
                more));
  }
}
