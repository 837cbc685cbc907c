package dev.opsmith.program.graph;

import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.Registry;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the values of a graph that may share elements, going by the operators' schemas. */
public final class Aliases {
  private Aliases() {}

  /** Returns these inputs and weights, the weights that are tied to them, and all their views. */
  public static Set<String> of(
      Collection<String> roots, Collection<Graph.Weight> weights, List<Node> nodes) {
    Set<String> aliases = new HashSet<>(roots);
    Set<Integer> storages =
        weights.stream()
            .filter(weight -> aliases.contains(weight.name()))
            .map(Graph.Weight::storage)
            .collect(Collectors.toSet());
    weights.stream()
        .filter(weight -> storages.contains(weight.storage()))
        .forEach(weight -> aliases.add(weight.name()));
    for (Node node : nodes) {
      // A branch or a loop may hand on any value that it reads.
      Stream<String> viewed =
          node instanceof Node.Call call
              ? viewedBy(call)
              : node.blocks().isEmpty() ? Stream.empty() : node.uses();
      if (viewed.anyMatch(aliases::contains)) {
        node.makes().forEach(aliases::add);
      }
    }
    return aliases;
  }

  /** An operator that is not known yet may turn out to return a view of any argument. */
  private static Stream<String> viewedBy(Node.Call call) {
    RegisteredOperator operator = Registry.find(call.operator());
    return operator == null
        ? call.uses()
        : operator.schema().arguments().stream()
            .filter(argument -> argument.type().alias().isPresent())
            .flatMap(
                argument -> call.arguments().getOrDefault(argument.name(), Operand.NONE).names());
  }
}
