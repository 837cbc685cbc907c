package dev.opsmith.program.compile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Removes a pure call that repeats an earlier one, and a copy that is laid out like its original.
 */
final class RedundantSteps {
  private RedundantSteps() {}

  static TypedGraph remove(TypedGraph graph, MetaTracer tracer) {
    Rewriter rewriter = new Rewriter(graph, tracer);
    Uses uses = rewriter.uses;
    Map<List<?>, Step.Call> earlier = new HashMap<>();
    for (Step step : graph.steps()) {
      if (!(step instanceof Step.Call call)
          || !call.isPure()
          || call.inputs().stream().anyMatch(uses::isWritten)
          || call.results().stream().anyMatch(uses::mustOwnStorage)) {
        rewriter.keep(step);
      } else if (call.isPlainCopy()
          && !uses.mustKeepLayout(call.results().get(0))
          && call.inputs().get(0).type.isLaidOutLike(call.results().get(0).type)) {
        rewriter.substitute(call.results().get(0), rewriter.current(call.inputs().get(0)));
      } else {
        Step.Call same =
            earlier.putIfAbsent(
                List.of(call.operator(), CallArguments.key(call.arguments(), rewriter::current)),
                call);
        if (same == null) {
          rewriter.keep(call);
        } else {
          for (int i = 0; i < call.results().size(); i++) {
            rewriter.substitute(call.results().get(i), rewriter.current(same.results().get(i)));
          }
        }
      }
    }
    return rewriter.finish();
  }
}
