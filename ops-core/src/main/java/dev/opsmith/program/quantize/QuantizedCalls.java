package dev.opsmith.program.quantize;

import static java.util.Objects.requireNonNull;

import dev.opsmith.program.archive.Pt2Layers;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.NameGenerator;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Operand;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites a graph's calls for the weights that are quantized. */
final class QuantizedCalls {
  private record Quantized(QuantizedWeight weight, List<Operand> parts) {}

  private final Pt2Layers layers;
  private final NameGenerator names;

  /** By the names that the weights had. */
  private final Map<String, Quantized> quantized = new LinkedHashMap<>();

  QuantizedCalls(Pt2Layers layers, NameGenerator names) {
    this.layers = layers;
    this.names = names;
  }

  void add(String name, QuantizedWeight weight, List<Operand> parts) {
    quantized.put(name, new Quantized(weight, parts));
  }

  /** Whatever else reads a quantized weight gets it widened again. */
  List<Node> rewrite(Graph graph) {
    Deque<Node> nodes = new ArrayDeque<>();
    Set<String> used =
        graph.outputs().stream()
            .map(Graph.Port::name)
            .collect(Collectors.toCollection(HashSet::new));
    for (int i = graph.nodes().size() - 1; i >= 0; i--) {
      Node node = graph.nodes().get(i).mapCalls(this::rewrite);
      if (!(node instanceof Node.Call call
          && layers.isTransposition(call)
          && call.makes().noneMatch(used::contains))) {
        node.uses().forEach(used::add);
        nodes.addFirst(node);
      }
    }
    return Stream.concat(
            quantized.keySet().stream().filter(used::contains).flatMap(this::widen), nodes.stream())
        .toList();
  }

  private Node.Call rewrite(Node.Call call) {
    Pt2Layers.Layer layer = layers.of(call);
    Quantized matrix = layer == null ? null : quantized.get(layer.weight().name());
    if (layer == null || matrix == null || matrix.weight().isTransposed() != layer.isTransposed()) {
      return call;
    }
    Map<String, Operand> arguments = argumentsFor(matrix, layer.isEmbedding(), layer.input());
    if (!layer.bias().equals(Operand.NONE)) {
      arguments.put("bias", layer.bias());
    }
    return new Node.Call(
        matrix.weight().format().operator(layer.isEmbedding()),
        arguments,
        call.results(),
        call.recordsGradients(),
        call.module());
  }

  /** Looks up every row. */
  private Stream<Node> widen(String name) {
    Quantized matrix = requireNonNull(quantized.get(name));
    QuantizedWeight weight = matrix.weight();
    Operand all = new Operand.Value(names.fresh("rows"));
    Operand rows = new Operand.Value(weight.isTransposed() ? names.fresh(name) : name);
    return Stream.concat(
        Stream.of(
            Pt2Layers.counting(weight.rows(), all),
            new Node.Call(
                weight.format().operator(true),
                argumentsFor(matrix, true, all),
                List.of(rows),
                true)),
        weight.isTransposed()
            ? Stream.of(Pt2Layers.transposition(rows, new Operand.Value(name)))
            : Stream.empty());
  }

  private static Map<String, Operand> argumentsFor(
      Quantized matrix, boolean isEmbedding, Operand input) {
    QuantizedWeight weight = matrix.weight();
    Map<String, Operand> arguments =
        new TreeMap<>(
            weight
                .format()
                .arguments(isEmbedding, matrix.parts(), weight.rows(), weight.columns()));
    arguments.putAll(
        isEmbedding
            ? Map.of("indices", input, "dtype", new Operand.Constant(weight.dtype()))
            : Map.of("input", input));
    return arguments;
  }
}
