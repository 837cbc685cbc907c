package dev.opsmith.program.quantize;

import dev.opsmith.program.graph.Graph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A range of a blob that some weights lie in, and that no other weight reaches into. */
record Stretch(long start, long end, List<Graph.Weight> weights) {
  /** Returns the stretches of a blob's weights, in the blob's order. */
  static List<Stretch> of(List<Graph.Weight> weights) {
    List<Stretch> stretches = new ArrayList<>();
    for (Graph.Weight weight :
        weights.stream().sorted(Comparator.comparing(Graph.Weight::offset)).toList()) {
      long end = weight.offset() + weight.span();
      int last = stretches.size() - 1;
      if (last >= 0 && weight.offset() < stretches.get(last).end()) {
        Stretch open = stretches.get(last);
        open.weights().add(weight);
        stretches.set(last, new Stretch(open.start(), Math.max(end, open.end()), open.weights()));
      } else {
        stretches.add(new Stretch(weight.offset(), end, new ArrayList<>(List.of(weight))));
      }
    }
    return stretches;
  }

  long size() {
    return end - start;
  }

  /** Returns whether all its weights are one and the same matrix, which fills it. */
  boolean isOneMatrix() {
    Graph.Weight first = weights.get(0);
    List<Long> shape = first.shape();
    return shape.size() == 2
        && (first.strides().equals(List.of(shape.get(1), 1L))
            || first.strides().equals(List.of(1L, shape.get(0))))
        && weights.stream()
            .allMatch(
                each ->
                    each.offset() == start
                        && each.shape().equals(shape)
                        && each.strides().equals(first.strides()));
  }
}
