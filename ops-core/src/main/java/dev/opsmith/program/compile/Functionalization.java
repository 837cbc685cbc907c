package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.library.OperatorDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call such as {@code relu_} into its pure form, wherever no other view of the target is
 * read afterwards.
 */
final class Functionalization {
  private final Rewriter rewriter;
  private final MetaTracer tracer;

  /** For each root, its values so far. */
  private final Map<Value, List<Value>> views = new HashMap<>();

  private Functionalization(TypedGraph graph, MetaTracer tracer) {
    this.rewriter = new Rewriter(graph, tracer);
    this.tracer = tracer;
  }

  static TypedGraph apply(TypedGraph graph, MetaTracer tracer) {
    Functionalization pass = new Functionalization(graph, tracer);
    for (int at = 0; at < graph.steps().size(); at++) {
      Step step = graph.steps().get(at);
      if (!(step instanceof Step.Call call && pass.replace(call, at))) {
        pass.rewriter.keep(step);
      }
      step.results()
          .forEach(
              result ->
                  pass.views.computeIfAbsent(result.root, root -> new ArrayList<>()).add(result));
    }
    return pass.rewriter.finish();
  }

  private boolean replace(Step.Call call, int at) {
    List<Value> targets = call.targets();
    // Only a storage that the graph has made itself has views here.
    if (targets.size() != 1
        || rewriter.uses.maker(targets.get(0).root) < 0
        || !targets.get(0).type.isDense()) {
      return false;
    }
    Value target = targets.get(0);
    List<Value> readLater =
        requireNonNull(views.get(target.root)).stream()
            .filter(
                view ->
                    rewriter.uses.isOutput(view)
                        || rewriter.uses.readers(view).stream().anyMatch(reader -> reader > at))
            .toList();
    OperatorDefinition functional = call.definition().derivableFrom();
    if (functional == null
        || !Trust.isLikeItsFunctionalForm(call.definition())
        || !readLater.stream().allMatch(view -> view.type.isLaidOutLike(target.type))) {
      return false;
    }
    List<@Nullable Object> arguments =
        rewriter.current(call.arguments().subList(0, functional.binder().names().size()));
    MetaTracer.Trace trace = tracer.call(call.operator().other(functional), arguments);
    if (trace == null
        || !trace.graph().isPure()
        || !trace.graph().outputs().get(0).type.hasElementsLike(target.type)) {
      return false;
    }
    Value result =
        rewriter
            .builder
            .outputsOf(trace.graph(), CallArguments.valuesIn(arguments), call.origin())
            .get(0);
    Value inPlace =
        !result.isView() && result.type.isLaidOutLike(target.type)
            ? result
            : rewriter.builder.copy(result, target.type, call.origin());
    Stream.concat(readLater.stream(), call.results().stream())
        .forEach(view -> rewriter.substitute(view, inPlace));
    return true;
  }
}
