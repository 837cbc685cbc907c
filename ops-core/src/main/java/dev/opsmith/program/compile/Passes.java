package dev.opsmith.program.compile;

import java.util.List;

/**
 * Rewrites a typed graph, with all the passes in their order. An instance belongs to one program.
 */
final class Passes {
  private final List<Pattern> users;
  private final List<Pattern> builtIn;
  private final ConstantFolding folding = new ConstantFolding();

  Passes(List<Pattern> patterns) {
    this.users = patterns.stream().filter(pattern -> !pattern.isBuiltIn()).toList();
    this.builtIn = patterns.stream().filter(Pattern::isBuiltIn).toList();
  }

  TypedGraph apply(TypedGraph typed, MetaTracer tracer) {
    TypedGraph graph =
        DeadSteps.remove(Functionalization.apply(Inlining.ofTraceable(typed, tracer), tracer));
    // Our patterns put layers back together that PyTorch has decomposed, so the users' get a second
    // turn.
    for (List<Pattern> patterns : List.of(users, builtIn, users)) {
      if (!patterns.isEmpty()) {
        graph =
            Inlining.ofTraceable(
                DeadSteps.remove(PatternReplacement.apply(graph, patterns, tracer)), tracer);
      }
    }
    graph = DeadSteps.remove(RedundantSteps.remove(Inlining.ofPointwise(graph, tracer), tracer));
    return PointwiseFusion.apply(folding.apply(graph, tracer));
  }
}
