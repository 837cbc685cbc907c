package dev.opsmith.program.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The steps that compute a value from some terms, which are those that a pattern's parameters stand
 * for.
 */
final class Region {
  private static final int MOST_STEPS = 400;

  /**
   * The steps that would be left with nothing to do. Views and copies of the parameters are not
   * among them.
   */
  final SortedSet<Integer> steps = new TreeSet<>();

  /** The values that may be the parameters, in the graph's order. */
  final List<Value> sources = new ArrayList<>();

  private final TypedGraph graph;
  private final Uses uses;
  private final Value result;

  Region(TypedGraph graph, Uses uses, Value result, Predicate<Value> isSource) {
    this.graph = graph;
    this.uses = uses;
    this.result = result;
    SortedSet<Integer> reached = new TreeSet<>();
    Set<Value> seen = new HashSet<>();
    for (Deque<Value> pending = new ArrayDeque<>(List.of(result));
        !pending.isEmpty() && reached.size() < MOST_STEPS; ) {
      Value value = pending.pop();
      if (!seen.add(value)) {
        continue;
      }
      int maker =
          uses.isWritten(value) && !uses.isMadeAsAView(value) && value != result
              ? -1
              : uses.maker(value);
      boolean endsHere = value != result && isSource.test(value);
      if (endsHere) {
        sources.add(value);
      } else if (maker >= 0) {
        reached.add(maker);
      }
      if (maker >= 0 && (!endsHere || onlyMoves(graph.steps().get(maker)))) {
        graph.steps().get(maker).inputs().stream()
            .filter(input -> !endsHere || isSource.test(input))
            .forEach(pending::add);
      }
    }
    sources.sort(Comparator.comparing(uses::maker));
    // What does not depend on a parameter, such as a tensor of zeros, may be shared with other
    // steps.
    Set<Value> dependent = new HashSet<>(sources);
    for (int at : reached) {
      if (graph.steps().get(at).inputs().stream().anyMatch(dependent::contains)) {
        steps.add(at);
        dependent.addAll(graph.steps().get(at).results());
      }
    }
  }

  /**
   * Returns whether its steps are pure, and nothing else reads what they make but for the result.
   */
  boolean isSealed() {
    return steps.contains(uses.maker(result))
        && !uses.isStateWrittenBetween(steps.first(), steps.last())
        && steps.stream()
            .map(graph.steps()::get)
            .allMatch(
                step ->
                    step.isPure()
                        && step.results().stream()
                            .allMatch(
                                value ->
                                    value == result
                                        || (!uses.isOutput(value)
                                            && steps.containsAll(uses.readers(value)))));
  }

  /** Returns the sizes of all its values. */
  LongStream sizes() {
    return steps.stream()
        .flatMap(at -> graph.steps().get(at).inputs().stream())
        .flatMapToLong(value -> LongStream.of(value.type.shape()))
        .distinct();
  }

  /**
   * A composite such as {@code _to_copy} or {@code chunk} may move elements too, so this asks only
   * that there be one input.
   */
  private static boolean onlyMoves(Step step) {
    return step.inputs().size() == 1;
  }
}
