package dev.opsmith.program;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Graph;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Translates between a program's tensors by key and by position. */
final class NamedTensors {
  private NamedTensors() {}

  /** An input may also be given under its name in the graph, which PyTorch writes in lower case. */
  static Tensor[] inOrder(List<Graph.Port> ports, Map<String, Tensor> given) {
    List<String> keys = ports.stream().map(Graph.Port::key).toList();
    List<String> names = ports.stream().map(Graph.Port::name).toList();
    Tensor[] inputs = new Tensor[ports.size()];
    given.forEach(
        (key, tensor) -> {
          int at = keys.contains(key) ? keys.indexOf(key) : names.indexOf(key);
          check(at >= 0, "runNamed: the program has no input '%s'; its inputs are %s", key, keys);
          check(
              inputs[at] == null,
              "runNamed: the input '%s' is also given as '%s'",
              keys.get(at),
              names.get(at));
          inputs[at] = tensor;
        });
    for (int i = 0; i < inputs.length; i++) {
      check(
          inputs[i] != null,
          "runNamed: the input '%s' is missing; the inputs are %s",
          keys.get(i),
          keys);
    }
    return inputs;
  }

  static Map<String, Tensor> byKey(List<Graph.Port> ports, List<Tensor> tensors) {
    Map<String, Tensor> named = new LinkedHashMap<>();
    for (int i = 0; i < ports.size(); i++) {
      named.put(ports.get(i).key(), tensors.get(i));
    }
    return Collections.unmodifiableMap(named);
  }
}
