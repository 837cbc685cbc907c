package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.pointwise.CompiledBodies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Joins neighbouring pointwise calls into one loop, and runs that in place on the result of the
 * call before them where it can.
 */
final class PointwiseFusion {
  private static final int MOST_CALLS = 24;

  private final List<Step> steps;
  private final Uses uses;

  /** The new step at each position, or null where one has been taken into a later one. */
  private final @Nullable Step[] fused;

  private final @Nullable Elementwise[] parts;

  private PointwiseFusion(TypedGraph graph) {
    this.steps = graph.steps();
    this.uses = new Uses(graph);
    this.fused = steps.toArray(new Step[0]);
    this.parts = new Elementwise[fused.length];
    for (int at = 0; at < parts.length; at++) {
      parts[at] = steps.get(at) instanceof Step.Call call ? partOf(call) : null;
    }
  }

  static TypedGraph apply(TypedGraph graph) {
    PointwiseFusion pass = new PointwiseFusion(graph);
    for (int last = pass.fused.length - 1; last >= 0; last--) {
      if (pass.fused[last] != null
          && pass.parts[last] != null
          && FusedExpression.computes(pass.resultOf(last).type.dtype())) {
        pass.fuseUpTo(last);
      }
    }
    List<Step> kept = new ArrayList<>();
    for (Step step : pass.fused) {
      if (step != null) {
        kept.add(step);
      }
    }
    return graph.withSteps(kept);
  }

  /** Returns null unless the expression alone computes the call, with no conversion around it. */
  private static @Nullable Elementwise partOf(Step.Call call) {
    Elementwise part =
        call.isPure() && !call.definition().hasVectorTwin()
            ? Elementwise.of(call.definition(), call.arguments())
            : null;
    if (part == null || part.mayThrow() || call.results().get(0).type.count() == 0) {
      return null;
    }
    boolean fits =
        call.results().get(0).type.dtype() == CompiledBodies.dtypeOf(part.expression().type());
    for (Expression node : part.expression().nodes()) {
      fits &=
          !(node.is(Operation.ELEMENT)
              && part.operandOf(node) instanceof Value value
              && value.type.dtype() != CompiledBodies.dtypeOf(node.type()));
    }
    return fits ? part : null;
  }

  private void fuseUpTo(int last) {
    DType dtype = resultOf(last).type.dtype();
    if (!takesOnly(last, dtype)) {
      return;
    }
    SortedSet<Integer> group = new TreeSet<>(Set.of(last));
    // From the latest back, so that all of a value's readers have been decided on before its maker
    // is.
    TreeSet<Integer> candidates = new TreeSet<>(makersOfInputs(last));
    while (!candidates.isEmpty() && group.size() < MOST_CALLS) {
      int at = requireNonNull(candidates.pollLast());
      if (at >= 0
          && fused[at] != null
          && parts[at] != null
          && takesOnly(at, dtype)
          && Arrays.equals(resultOf(at).type.shape(), resultOf(last).type.shape())
          && isOnlyReadBy(resultOf(at), group)
          && uses.mayMove(steps.get(at), at, last)) {
        group.add(at);
        candidates.addAll(makersOfInputs(at));
      }
    }
    Step.Loop loop = join(group);
    if (loop.inputs().stream().noneMatch(input -> input.type.dtype() == dtype)) {
      return;
    }
    Step step = afterItsProducer(loop, group);
    if (step != null || group.size() > 1) {
      group.forEach(at -> fused[at] = null);
      fused[last] = step == null ? loop : step;
    }
  }

  private Step.Loop join(SortedSet<Integer> group) {
    ExpressionBuilder builder = new ExpressionBuilder();
    Map<Value, Expression> inside = new HashMap<>();
    List<Value> inputs = new ArrayList<>();
    List<Object> numbers = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int at : group) {
      Elementwise part = requireNonNull(parts[at]);
      names.add(((Step.Call) steps.get(at)).operator().name());
      steps.get(at).inputs().stream()
          .filter(input -> !inside.containsKey(input) && !inputs.contains(input))
          .forEach(inputs::add);
      inside.put(
          resultOf(at),
          builder.rewrite(
              part.expression(),
              (node, operands) -> {
                if (!node.is(Operation.ELEMENT)) {
                  return builder.copy(node, operands);
                } else if (part.operandOf(node) instanceof Value value) {
                  return inside.containsKey(value)
                      ? inside.get(value)
                      : builder.element(node.type(), inputs.indexOf(value));
                }
                numbers.add(
                    node.type().box(Elementwise.hold((Tensor) part.operandOf(node), node.type())));
                return builder.input(Operation.UNIFORM, node.type(), numbers.size() - 1, "");
              }));
    }
    Value result = resultOf(group.last());
    FusedExpression expression =
        new FusedExpression(
            requireNonNull(inside.get(result)),
            inputs.stream().map(input -> input.type.dtype()).toList(),
            numbers,
            names);
    return new Step.Loop(expression, inputs, result, steps.get(group.last()).origin());
  }

  /**
   * Takes the latest call whose result nothing but the loop reads, with the views in between.
   * Returns null if there is none.
   */
  private @Nullable Step afterItsProducer(Step.Loop loop, SortedSet<Integer> group) {
    TensorType type = loop.result().type;
    if (!type.isDense()
        || !loop.inputs().stream().allMatch(input -> InPlaceLoop.takes(input.type, type))) {
      return null;
    }
    List<Value> latestFirst = new ArrayList<>(loop.inputs());
    latestFirst.sort(Comparator.comparing(input -> -uses.maker(input.root)));
    for (Value fed : latestFirst) {
      int maker = uses.maker(fed.root);
      if (maker >= 0
          && fed.type.isLaidOutLike(type)
          && fed.root.type.isDense()
          && fed.root.type.dtype() == type.dtype()
          && fused[maker] instanceof Step.Call call
          && parts[maker] == null
          && call.results().size() == 1
          && Trust.keepsNoReferences(call.definition())
          && uses.mayMove(call, maker, group.last())) {
        List<Integer> chain = viewsBetween(fed, group);
        if (!chain.isEmpty()) {
          chain.forEach(at -> fused[at] = null);
          return new Step.CallWithEpilogue(call, loop, fed);
        }
      }
    }
    return null;
  }

  /**
   * Returns the steps from a value's root to the value, or none if anything else reads their
   * results.
   */
  private List<Integer> viewsBetween(Value fed, Set<Integer> group) {
    List<Integer> chain = new ArrayList<>();
    Set<Integer> readers = group;
    for (Value value = fed; ; ) {
      int maker = uses.maker(value);
      Step step = steps.get(maker);
      if (!isOnlyReadBy(value, readers)
          || step.results().size() != 1
          || (value.isView() && (!step.isPure() || step.inputs().size() != 1))) {
        return List.of();
      }
      chain.add(maker);
      if (!value.isView()) {
        return chain;
      }
      readers = Set.of(maker);
      value = step.inputs().get(0);
    }
  }

  private boolean isOnlyReadBy(Value value, Set<Integer> readers) {
    return !uses.mustOwnStorage(value) && readers.containsAll(uses.readers(value));
  }

  private boolean takesOnly(int at, DType dtype) {
    return steps.get(at).inputs().stream()
        .allMatch(input -> input.type.dtype() == dtype || input.type.dtype() == DType.BOOL);
  }

  private List<Integer> makersOfInputs(int at) {
    return steps.get(at).inputs().stream().map(uses::maker).toList();
  }

  private Value resultOf(int at) {
    return steps.get(at).results().get(0);
  }
}
