package dev.opsmith.graph;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.formula.Formula;
import dev.opsmith.state.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a run's inputs against the graph's, and works out the variables in their shapes. */
final class Inputs {
  /** A size that gives a variable its value: it is {@code factor * variable + rest}. */
  private record Source(int slot, int input, int dim, long factor, long rest) {}

  private final List<Graph.Port> ports;
  private final List<Formula> conditions;
  private final Slots slots;
  private final List<Source> sources = new ArrayList<>();

  /** The inputs take the first slots. */
  Inputs(Graph graph, Slots slots) {
    this.ports = graph.inputs();
    this.conditions = graph.conditions();
    this.slots = slots;
    ports.forEach(port -> slots.define(port.name()));
    findSources(size -> size instanceof Formula.Variable);
    findSources(size -> size.variables().distinct().count() == 1);
    Stream.concat(ports.stream().flatMap(port -> port.shape().stream()), conditions.stream())
        .flatMap(Formula::variables)
        .forEach(slots::of);
  }

  void accept(Tensor[] inputs, @Nullable Object[] values) {
    if (inputs.length != ports.size()) {
      throw new IllegalArgumentException(
          "the program takes "
              + ports.size()
              + (ports.size() == 1 ? " input " : " inputs ")
              + ports
              + ", but got "
              + inputs.length);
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
      List<Formula> shape = ports.get(i).shape();
      for (int dim = 0; dim < shape.size(); dim++) {
        if (slots.evaluate(shape.get(dim), values).longValue() != size(inputs, i, dim)) {
          throw refusal(i, inputs[i], variables(shape.get(dim), values));
        }
      }
    }
    for (Formula condition : conditions) {
      if (!slots.evaluate(condition, values).booleanValue()) {
        throw new IllegalArgumentException(
            "the program takes " + ports + " with " + condition + variables(condition, values));
      }
    }
  }

  /** A trace around this run need not hear of a size that may be anything. */
  private long size(Tensor[] inputs, int input, int dim) {
    return conditions.isEmpty() && ports.get(input).shape().get(dim) instanceof Formula.Variable
        ? Handles.state(inputs[input]).shape[dim]
        : inputs[input].size(dim);
  }

  private void findSources(Predicate<Formula> isSuitable) {
    for (int input = 0; input < ports.size(); input++) {
      List<Formula> shape = ports.get(input).shape();
      for (int dim = 0; dim < shape.size(); dim++) {
        Formula size = shape.get(dim);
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

  private String variables(Formula formula, @Nullable Object[] values) {
    return formula
        .variables()
        .distinct()
        .map(name -> ", and " + name + " is " + values[slots.of(name)])
        .collect(Collectors.joining());
  }

  private IllegalArgumentException refusal(int position, @Nullable Tensor input, String more) {
    Graph.Port port = ports.get(position);
    return new IllegalArgumentException(
        "input "
            + position
            + " ("
            + port.name()
            + ") must be "
            + port.dtype()
            + " "
            + port.shape()
            + ", but is "
            + (input == null ? "null" : input.dtype() + " " + Arrays.toString(input.shape()))
            + more);
  }
}
