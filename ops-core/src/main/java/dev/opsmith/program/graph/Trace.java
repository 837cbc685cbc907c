package dev.opsmith.program.graph;

import dev.opsmith.Operator;
import dev.opsmith.Storage;
import java.util.List;
import java.util.Map;

/** The graph, the storages that its weights view, and its operators, which no lookup need find. */
public record Trace(Graph graph, List<Storage> storages, Map<String, Operator> operators) {
  public Plan link() {
    return new Linker(graph, operators).link();
  }
}
