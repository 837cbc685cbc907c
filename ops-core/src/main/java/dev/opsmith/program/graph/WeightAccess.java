package dev.opsmith.program.graph;

import static java.util.Objects.requireNonNull;

import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Argument;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the storages of weights that a graph writes to, and those in which it names a place. */
final class WeightAccess {
  final Set<Integer> written = new HashSet<>();
  final Set<Integer> addressed = new HashSet<>();

  private final Map<String, RegisteredOperator> operators;

  /** For each value that may be a view of weights, the numbers of their storages. */
  private final Map<String, Set<Integer>> views = new HashMap<>();

  WeightAccess(Graph graph, Map<String, RegisteredOperator> operators) {
    this.operators = operators;
    graph.weights().forEach(weight -> views.put(weight.name(), Set.of(weight.storage())));
    graph.nodes().forEach(this::follow);
  }

  private void follow(Node node) {
    if (node instanceof Node.Call call) {
      follow(call, requireNonNull(operators.get(call.operator())).definition());
    } else if (!node.blocks().isEmpty()) {
      // A branch or a loop may hand on any value that it reads.
      Set<Integer> viewed = storagesOf(node.uses());
      if (node instanceof Node.While loop) {
        loop.carried().forEach(name -> views.put(name, viewed));
      }
      node.blocks().forEach(block -> block.nodes().forEach(this::follow));
      node.makes().forEach(name -> views.put(name, viewed));
    }
  }

  private void follow(Node.Call call, OperatorDefinition operator) {
    Set<Integer> viewed = new HashSet<>();
    for (Argument argument : operator.schema().arguments()) {
      boolean isWritten =
          operator.tags().isWritten(argument)
              && operator
                  .tags()
                  .conditionForWriting(argument)
                  .filter(name -> isFalse(call, operator, name))
                  .isEmpty();
      if (isWritten || argument.type().alias().isPresent()) {
        Set<Integer> storages =
            storagesOf(call.arguments().getOrDefault(argument.name(), Operand.NONE).names());
        viewed.addAll(storages);
        if (isWritten) {
          written.addAll(storages);
        }
        if (call.arguments().containsKey("storage_offset")) {
          addressed.addAll(storages);
        }
      }
    }
    if (!viewed.isEmpty()) {
      call.makes().forEach(name -> views.put(name, viewed));
    }
  }

  private Set<Integer> storagesOf(Stream<String> names) {
    return names
        .flatMap(name -> views.getOrDefault(name, Set.of()).stream())
        .collect(Collectors.toSet());
  }

  private static boolean isFalse(Node.Call call, OperatorDefinition operator, String argument) {
    Operand given = call.arguments().get(argument);
    return given == null
        ? Boolean.FALSE.equals(operator.binder().defaultOf(operator.binder().position(argument)))
        : given.equals(new Operand.Constant(false));
  }
}
