package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Sequence;
import dev.opsmith.state.StorageAccess;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the pure calls on constants once. An instance belongs to a program, whose plans share the
 * results.
 */
final class ConstantFolding {
  /**
   * A result may be larger than the constants that it is made from only up to this many bytes, as a
   * mask may be.
   */
  private static final long SMALL = 1 << 18;

  /** An entry goes when no plan holds its constant any more. */
  private final Map<List<?>, WeakReference<Constant>> known = new WeakHashMap<>();

  synchronized TypedGraph apply(TypedGraph graph, MetaTracer tracer) {
    try {
      return new Pass(graph, tracer).run();
    } catch (IllegalArgumentException e) {
      // A call refuses its constants, and will do so again in its turn.
      return graph;
    }
  }

  private Constant constantFor(List<?> recipe) {
    WeakReference<Constant> reference = known.get(recipe);
    Constant constant = reference == null ? null : reference.get();
    if (constant == null) {
      constant = new Constant(recipe);
      known.remove(recipe);
      known.put(recipe, new WeakReference<>(constant));
    }
    return constant;
  }

  private final class Pass {
    private final TypedGraph graph;
    private final Rewriter rewriter;
    private final Map<Value, Constant> folded = new HashMap<>();

    Pass(TypedGraph graph, MetaTracer tracer) {
      this.graph = graph;
      this.rewriter = new Rewriter(graph, tracer);
    }

    TypedGraph run() {
      for (Step step : graph.steps()) {
        if (isFoldable(step)) {
          List<?> work =
              step instanceof Step.Call call
                  ? List.of(call.operator(), CallArguments.key(call.arguments(), this::constantOf))
                  : List.of(constantOf(step.inputs().get(0)));
          for (int i = 0; i < step.results().size(); i++) {
            folded.put(
                step.results().get(i), constantFor(List.of(work, i, step.results().get(i).type)));
          }
          continue;
        }
        for (Value input : step.inputs()) {
          if (folded.containsKey(input) && rewriter.current(input) == input) {
            keep(input, new HashMap<>());
            rewriter.substitute(input, Value.of(input.type, constantOf(input)));
          }
        }
        rewriter.keep(step);
      }
      return rewriter.finish();
    }

    private boolean isFoldable(Step step) {
      List<Value> inputs = step.inputs();
      if (!step.isPure()
          || !inputs.stream()
              .allMatch(input -> input.constant != null || folded.containsKey(input))) {
        return false;
      }
      long most = Math.max(SMALL, inputs.stream().mapToLong(ConstantFolding::bytesHeldBy).sum());
      return step.results().stream()
          .noneMatch(
              result ->
                  rewriter.uses.mustOwnStorage(result)
                      || (!result.isView() && result.type.bytes() > most));
    }

    private Constant constantOf(Value value) {
      return requireNonNull(value.constant != null ? value.constant : folded.get(value));
    }

    /** Computes a constant for good. A view's storage is kept too, so that other views share it. */
    private void keep(Value value, Map<Value, Tensor> onTheWay) {
      Constant constant = constantOf(value);
      if (constant.tensor == null) {
        if (value.isView()) {
          keep(value.root, onTheWay);
        }
        Tensor tensor = evaluate(value, onTheWay);
        if (!value.isView()) {
          StorageAccess.declareConstant(tensor.storage());
        }
        constant.tensor = tensor;
      }
    }

    /**
     * Makes the missing calls in the graph's order. A long chain would overflow the stack of a
     * recursion.
     */
    private Tensor evaluate(Value wanted, Map<Value, Tensor> onTheWay) {
      Function<Value, @Nullable Tensor> lookUp =
          value -> {
            Tensor kept = constantOf(value).tensor;
            return kept != null ? kept : onTheWay.get(value);
          };
      SortedSet<Integer> makers = new TreeSet<>();
      for (Deque<Value> pending = new ArrayDeque<>(List.of(wanted)); !pending.isEmpty(); ) {
        Value value = pending.pop();
        if (lookUp.apply(value) == null && makers.add(rewriter.uses.maker(value))) {
          pending.addAll(graph.steps().get(rewriter.uses.maker(value)).inputs());
        }
      }
      for (int maker : makers) {
        Sequence.checkInterrupt();
        Step step = graph.steps().get(maker);
        Tensor[] results =
            Actions.of(step)
                .run(
                    step.inputs().stream()
                        .map(input -> requireNonNull(lookUp.apply(input)))
                        .toArray(Tensor[]::new));
        for (int i = 0; i < results.length; i++) {
          onTheWay.put(step.results().get(i), results[i]);
        }
      }
      return requireNonNull(lookUp.apply(wanted));
    }
  }

  private static long bytesHeldBy(Value value) {
    return Math.min(value.type.count(), value.type.storageSize()) * value.type.dtype().bytes();
  }
}
