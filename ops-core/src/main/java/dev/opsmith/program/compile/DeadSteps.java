package dev.opsmith.program.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the pure steps whose results nothing reads. */
final class DeadSteps {
  private DeadSteps() {}

  static TypedGraph remove(TypedGraph graph) {
    Set<Value> needed = new HashSet<>(graph.outputs());
    List<Step> kept = new ArrayList<>();
    for (int at = graph.steps().size() - 1; at >= 0; at--) {
      Step step = graph.steps().get(at);
      if (!step.isPure() || step.results().stream().anyMatch(needed::contains)) {
        kept.add(step);
        needed.addAll(step.inputs());
      }
    }
    Collections.reverse(kept);
    return graph.withSteps(kept);
  }
}
