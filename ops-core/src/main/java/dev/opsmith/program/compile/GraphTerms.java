package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The terms of a program's values. */
final class GraphTerms {
  final Terms terms;

  private final Uses uses;
  private final List<Step> steps;
  private final Map<Value, Term> made = new HashMap<>();

  GraphTerms(TypedGraph graph, Uses uses, MetaTracer tracer) {
    this.terms = new Terms(tracer);
    this.uses = uses;
    this.steps = graph.steps();
    for (int at = 0; at < graph.steps().size(); at++) {
      int position = at;
      Step step = graph.steps().get(at);
      List<Term> results = terms.of(step, input -> readAt(input, position));
      for (int i = 0; i < results.size(); i++) {
        made.put(step.results().get(i), results.get(i));
      }
    }
  }

  /** Returns what a step's result holds when it is made. */
  Term whenMade(Value result) {
    return requireNonNull(made.get(result));
  }

  /**
   * Returns what a value holds for the step at a position. One that is ever written to is a new
   * leaf after each write, or a view of that.
   */
  Term readAt(Value value, int position) {
    if (uses.isWritten(value) && uses.isMadeAsAView(value)) {
      Step step = steps.get(uses.maker(value));
      return terms.of(step, input -> readAt(input, position)).get(step.results().indexOf(value));
    }
    Term term = uses.isWritten(value) ? null : made.get(value);
    return term != null ? term : terms.leaf(List.of(value, uses.writesBefore(value, position)));
  }
}
