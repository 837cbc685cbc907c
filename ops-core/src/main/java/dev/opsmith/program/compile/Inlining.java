package dev.opsmith.program.compile;

import dev.opsmith.annotation.Tag;

/** Puts the bodies of composites in the place of their calls. */
final class Inlining {
  private Inlining() {}

  /**
   * Inlines the composites that are tagged {@code TRACEABLE}. One that has a CPU kernel stays, and
   * becomes pure if its body is.
   */
  static TypedGraph ofTraceable(TypedGraph graph, MetaTracer tracer) {
    Rewriter rewriter = new Rewriter(graph, tracer);
    for (Step step : graph.steps()) {
      TypedGraph body =
          step instanceof Step.Call call && call.has(Tag.TRACEABLE)
              ? tracer.inlined(call.operator(), rewriter.current(call.arguments()))
              : null;
      if (body == null) {
        rewriter.keep(step);
      } else {
        rewriter.replace((Step.Call) step, body);
      }
    }
    TypedGraph inlined = rewriter.finish();
    return inlined.withSteps(
        inlined.steps().stream().map(step -> withPurity(step, tracer)).toList());
  }

  /**
   * Inlines the pure composites that only make views and compute element by element, so that they
   * can be fused.
   */
  static TypedGraph ofPointwise(TypedGraph graph, MetaTracer tracer) {
    Rewriter rewriter = new Rewriter(graph, tracer);
    for (Step step : graph.steps()) {
      TypedGraph body =
          step instanceof Step.Call call && call.isPure() && !losesItsKernel(call)
              ? tracer.meaning(call.operator(), rewriter.current(call.arguments()))
              : null;
      if (body != null && isPointwise(body)) {
        rewriter.replace((Step.Call) step, body);
      } else {
        rewriter.keep(step);
      }
    }
    return rewriter.finish();
  }

  private static Step withPurity(Step step, MetaTracer tracer) {
    if (step instanceof Step.Call call && !call.isPure() && call.has(Tag.TRACEABLE)) {
      TypedGraph body = tracer.meaning(call.operator(), call.arguments());
      return new Step.Call(
          call.operator(),
          call.arguments(),
          call.results(),
          body != null && body.isPure(),
          call.origin());
    }
    return step;
  }

  /** A body that will not be fused would take several passes, where the CPU kernel takes one. */
  private static boolean losesItsKernel(Step.Call call) {
    return call.definition().cpuKernel() != null
        && !call.results().stream()
            .allMatch(result -> FusedExpression.computes(result.type.dtype()));
  }

  /**
   * An unused result is a sign of a check of the elements, which the body has skipped on the Meta
   * backend.
   */
  private static boolean isPointwise(TypedGraph body) {
    if (!body.steps().stream()
        .allMatch(
            step ->
                step instanceof Step.Call call
                    && (call.isView() || call.has(Tag.COPY) || call.definition().isPointwise()))) {
      return false;
    }
    Uses uses = new Uses(body);
    return body.steps().stream()
        .flatMap(step -> step.results().stream())
        .allMatch(result -> result.isView() || uses.isUsed(result));
  }
}
