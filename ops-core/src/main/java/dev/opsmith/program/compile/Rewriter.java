package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a graph again, step by step, for a pass that replaces some steps. It types the later steps
 * anew when a replacement has another layout, and adds a copy wherever that could be noticed.
 */
final class Rewriter {
  final Uses uses;
  final GraphBuilder builder = new GraphBuilder();

  private final TypedGraph graph;
  private final MetaTracer tracer;
  private final Map<Value, Value> replacements = new HashMap<>();

  Rewriter(TypedGraph graph, MetaTracer tracer) {
    this.graph = graph;
    this.tracer = tracer;
    this.uses = new Uses(graph);
  }

  Value current(Value old) {
    return replacements.getOrDefault(old, old);
  }

  List<@Nullable Object> current(List<?> arguments) {
    return CallArguments.map(arguments, this::current);
  }

  /** Makes later steps read another value, which nothing could tell from the old one. */
  void substitute(Value old, Value other) {
    replacements.put(old, other);
  }

  /**
   * Does the same for a value with the same elements, which the steps from a position on have
   * computed.
   */
  void replace(Value old, Value other, int firstNewStep, Step.Origin origin) {
    boolean isAlike = other.type.isLaidOutLike(old.type);
    boolean isSameView = old.isView() && other.root == current(old.root).root;
    boolean isOwn =
        builder.steps.subList(firstNewStep, builder.steps.size()).stream()
            .anyMatch(step -> step.results().contains(other.root));
    boolean fits = !uses.mustKeepLayout(old) || (isAlike && (isSameView || isOwn));
    substitute(old, fits ? other : builder.copy(other, old.type, origin));
  }

  /** Puts a traced graph in the place of a call, whose current arguments it was traced for. */
  void replace(Step.Call call, TypedGraph traced) {
    int start = builder.steps.size();
    List<Value> results =
        builder.outputsOf(traced, CallArguments.valuesIn(current(call.arguments())), call.origin());
    for (int i = 0; i < results.size(); i++) {
      replace(call.results().get(i), results.get(i), start, call.origin());
    }
  }

  void keep(Step step) {
    List<Value> inputs = step.inputs();
    if (inputs.stream().noneMatch(replacements::containsKey)) {
      builder.steps.add(step);
    } else if (step instanceof Step.Copy copy) {
      substitute(
          copy.result(), builder.copy(current(copy.source()), copy.result().type, copy.origin()));
    } else if (inputs.stream().allMatch(this::hasOldLayout) || !retype((Step.Call) step)) {
      keepWithOldLayouts((Step.Call) step);
    }
  }

  TypedGraph finish() {
    return new TypedGraph(
        graph.inputs(), builder.steps, graph.outputs().stream().map(this::current).toList());
  }

  private boolean hasOldLayout(Value old) {
    return current(old).type.isLaidOutLike(old.type);
  }

  /** Returns false if the operator refuses the new layouts, as {@code view} may. */
  private boolean retype(Step.Call call) {
    List<@Nullable Object> arguments = current(call.arguments());
    MetaTracer.Trace trace = tracer.call(call.operator(), arguments);
    if (trace == null) {
      return false;
    }
    Step.Call typed = (Step.Call) trace.graph().steps().get(0);
    Step.Call asPure =
        new Step.Call(
            typed.operator(), typed.arguments(), typed.results(), call.isPure(), typed.origin());
    replace(call, new TypedGraph(trace.graph().inputs(), List.of(asPure), typed.results()));
    return true;
  }

  private void keepWithOldLayouts(Step.Call call) {
    Map<Value, Value> given = new HashMap<>();
    Map<Value, Value> storages = new HashMap<>();
    for (Value input : call.inputs()) {
      Value value =
          hasOldLayout(input)
              ? current(input)
              : builder.copy(current(input), input.type, call.origin());
      given.put(input, value);
      storages.putIfAbsent(input.root, value);
    }
    List<Value> results = new ArrayList<>();
    for (Value old : call.results()) {
      Value viewed = storages.get(old.root);
      Value result = viewed == null ? Value.of(old.type) : viewed.view(old.type);
      storages.putIfAbsent(old.root, result);
      substitute(old, result);
      results.add(result);
    }
    builder.steps.add(
        new Step.Call(
            call.operator(),
            CallArguments.map(call.arguments(), input -> requireNonNull(given.get(input))),
            results,
            call.isPure(),
            call.origin()));
  }
}
