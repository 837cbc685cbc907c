package dev.opsmith.program.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says where a graph's values are made, read and written. Steps are known by their positions. */
final class Uses {
  private final Map<Value, Integer> makers = new HashMap<>();
  private final Map<Value, List<Integer>> readers = new HashMap<>();
  private final Set<Value> views = new HashSet<>();
  private final Set<Value> inputs;
  private final Set<Value> outputs;

  /** These have a root for each storage. */
  private final Map<Value, List<Integer>> writers = new HashMap<>();

  private final Set<Value> returned = new HashSet<>();
  private final Set<Value> withFixedLayout = new HashSet<>();

  /** The steps that write to any input, since a caller's tensors may overlap. */
  private final List<Integer> inputWriters = new ArrayList<>();

  Uses(TypedGraph graph) {
    this.inputs = Set.copyOf(graph.inputs());
    this.outputs = Set.copyOf(graph.outputs());
    outputs.forEach(output -> returned.add(output.root));
    for (int at = 0; at < graph.steps().size(); at++) {
      Step step = graph.steps().get(at);
      // A user's kernel gets the layout that it would get from the graph as written.
      boolean fixesLayout =
          step instanceof Step.Call call
              && (call.addressesStorage()
                  || !(Trust.isBuiltIn(call.definition()) || call.definition().isPointwise()));
      for (Value input : step.inputs()) {
        readers.computeIfAbsent(input, key -> new ArrayList<>()).add(at);
        if (fixesLayout) {
          withFixedLayout.add(input.root);
        }
      }
      for (Value result : step.results()) {
        makers.put(result, at);
      }
      if (step instanceof Step.Call call && call.isView() && !call.addressesStorage()) {
        views.addAll(step.results());
      }
      for (Value target : step instanceof Step.Call call ? call.targets() : List.<Value>of()) {
        (inputs.contains(target.root)
                ? inputWriters
                : writers.computeIfAbsent(target.root, key -> new ArrayList<>()))
            .add(at);
      }
    }
  }

  /** Returns -1 for an input or a constant. */
  int maker(Value value) {
    return makers.getOrDefault(value, -1);
  }

  /** Returns whether a value comes from a step that does nothing but view its input's elements. */
  boolean isMadeAsAView(Value value) {
    return views.contains(value);
  }

  List<Integer> readers(Value value) {
    return readers.getOrDefault(value, List.of());
  }

  boolean isOutput(Value value) {
    return outputs.contains(value);
  }

  boolean isUsed(Value value) {
    return isOutput(value) || readers.containsKey(value);
  }

  boolean isWritten(Value value) {
    return !writers(value).isEmpty();
  }

  /** Returns how many of the steps before a position may write to a value's storage. */
  int writesBefore(Value value, int position) {
    int count = 0;
    for (int writer : writers(value)) {
      count += writer < position ? 1 : 0;
    }
    return count;
  }

  /** Returns whether a step would read the same elements at a later position. */
  boolean mayMove(Step step, int from, int to) {
    return step.isPure()
        && !isStateWrittenBetween(from, to)
        && step.inputs().stream()
            .allMatch(input -> writesBefore(input, from) == writesBefore(input, to));
  }

  /**
   * A step that may refuse its data must not move past such a write, which would outlast the
   * refused run.
   */
  boolean isStateWrittenBetween(int from, int to) {
    return inputWriters.stream().anyMatch(writer -> writer > from && writer < to);
  }

  /**
   * Returns whether a value's storage must be its own in each run, because a step or the caller may
   * write to it.
   */
  boolean mustOwnStorage(Value value) {
    return returned.contains(value.root) || isWritten(value);
  }

  boolean mustKeepLayout(Value value) {
    return mustOwnStorage(value) || withFixedLayout.contains(value.root);
  }

  private List<Integer> writers(Value value) {
    return inputs.contains(value.root) ? inputWriters : writers.getOrDefault(value.root, List.of());
  }
}
