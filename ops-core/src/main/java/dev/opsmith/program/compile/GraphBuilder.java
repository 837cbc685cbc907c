package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Collects the steps of a new graph. */
final class GraphBuilder {
  final List<Step> steps = new ArrayList<>();

  /**
   * Adds a traced graph's steps, for these values as its inputs, and returns what has become of
   * each of its values.
   */
  UnaryOperator<Value> insert(TypedGraph traced, List<Value> inputs, Step.Origin origin) {
    Map<Value, Value> own = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      own.put(traced.inputs().get(i), inputs.get(i));
    }
    UnaryOperator<Value> current = value -> requireNonNull(own.get(value));
    for (Step step : traced.steps()) {
      for (Value result : step.results()) {
        own.put(
            result,
            result.isView() ? current.apply(result.root).view(result.type) : Value.of(result.type));
      }
      Step.Call call = (Step.Call) step;
      steps.add(
          new Step.Call(
              call.operator(),
              CallArguments.map(call.arguments(), current),
              call.results().stream().map(current).toList(),
              call.isPure(),
              origin));
    }
    return current;
  }

  /** Adds a traced graph's steps, and returns its outputs. */
  List<Value> outputsOf(TypedGraph traced, List<Value> inputs, Step.Origin origin) {
    return traced.outputs().stream().map(insert(traced, inputs, origin)).toList();
  }

  Value copy(Value source, TensorType type, Step.Origin origin) {
    Value result = Value.of(type);
    steps.add(new Step.Copy(source, result, origin));
    return result;
  }
}
