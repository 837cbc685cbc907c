package dev.opsmith.program.graph;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Argument;
import dev.opsmith.spi.Guard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A linked graph, ready to run. A run keeps all of its own state in one array of slots. */
public final class Plan {
  /**
   * A node's work.
   *
   * @param touched the slots that it reads, and from {@code firstMade} on those that it fills
   * @param freed the slots that nothing reads after it
   */
  @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
  private record Step(
      Node node,
      Consumer<@Nullable Object[]> work,
      boolean keepsNothing,
      int[] touched,
      int firstMade,
      int[] freed) {}

  private final Graph graph;
  private final Slots slots = new Slots();
  private final InputChecks inputs;
  private final int firstWeight;
  private final List<Step> steps = new ArrayList<>();

  private final int[] outputs;
  private final Map<String, RegisteredOperator> operators;
  private final Set<Integer> writtenStorages = new HashSet<>();
  private final Set<Integer> addressedStorages = new HashSet<>();

  Plan(Graph graph, Map<String, RegisteredOperator> operators) {
    this.graph = graph;
    this.operators = operators;
    this.inputs = new InputChecks(graph, slots);
    this.firstWeight = slots.count();
    Map<String, Set<Integer>> weightViews = new HashMap<>();
    for (Graph.Weight weight : graph.weights()) {
      slots.define(weight.name());
      weightViews.put(weight.name(), Set.of(weight.storage()));
    }
    Map<String, Node> lastUses = new HashMap<>();
    for (Node node : graph.nodes()) {
      names(node).forEach(name -> lastUses.put(name, node));
    }
    graph.outputs().forEach(output -> lastUses.remove(output.name()));
    for (Node node : graph.nodes()) {
      Consumer<@Nullable Object[]> work;
      boolean keepsNothing = true;
      if (node instanceof Node.Call call) {
        RegisteredOperator operator = requireNonNull(operators.get(call.operator()));
        boolean seesInt32 =
            !graph.widened().isEmpty() && !operator.tags().contains(Tag.TAKES_SMALL_INTEGERS);
        work =
            seesInt32
                ? WidenedIntegers.around(graph, call, operator, slots)
                : new BoundCall(call, operator, slots);
        keepsNothing = operator.tags().contains(Tag.KEEPS_NO_REFERENCES);
        followViews(call, operator.definition(), weightViews);
      } else {
        work = arithmetic((Node.Let) node);
      }
      steps.add(step(node, work, keepsNothing, lastUses));
    }
    this.outputs = graph.outputs().stream().mapToInt(output -> slots.of(output.name())).toArray();
  }

  /** The graph, with the name of the operator that each call is bound to. */
  public Graph graph() {
    return graph;
  }

  /** Whether a run may change a weight, as a model that keeps a count or a cache does. */
  public boolean writesWeights() {
    return !writtenStorages.isEmpty();
  }

  /**
   * Returns whether a storage must hold nothing else, because a run writes to it or names a place
   * in it.
   */
  public boolean isPinned(int storage) {
    return writtenStorages.contains(storage) || isAddressed(storage);
  }

  /**
   * Returns whether a run names a place in a storage, so that the weights in it must lie as they
   * do.
   */
  public boolean isAddressed(int storage) {
    return addressedStorages.contains(storage);
  }

  /** Returns the same plan with the weights in other places. */
  public Plan withWeights(List<Graph.Weight> weights) {
    return new Plan(
        new Graph(
            graph.inputs(),
            graph.conditions(),
            weights,
            graph.nodes(),
            graph.outputs(),
            graph.widened()),
        operators);
  }

  public Tensor[] run(Tensor[] weights, Tensor[] given) {
    return graph.widened().isEmpty()
        ? runSteps(weights, given)
        : WidenedIntegers.run(graph, given, narrow -> runSteps(weights, narrow));
  }

  private Tensor[] runSteps(Tensor[] weights, Tensor[] given) {
    @Nullable Object[] values = new Object[slots.count()];
    inputs.accept(given, values);
    System.arraycopy(weights, 0, values, firstWeight, weights.length);
    try (BufferTracker buffers = new BufferTracker(values)) {
      for (Step step : steps) {
        // An interceptor may be gone by the end of the step that it saw.
        boolean isUnseen = step.keepsNothing() && Guard.isOpen();
        try {
          step.work().accept(values);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(e.getMessage() + "\n  in the step " + step.node(), e);
        }
        buffers.follow(step.touched(), step.firstMade(), isUnseen);
        for (int slot : step.freed()) {
          buffers.free(slot);
        }
      }
    }
    Tensor[] results = new Tensor[outputs.length];
    for (int i = 0; i < results.length; i++) {
      if (!(values[outputs[i]] instanceof Tensor result)) {
        throw new IllegalStateException(
            "the output " + graph.outputs().get(i).name() + " is no tensor");
      }
      results[i] = result;
    }
    return results;
  }

  @SuppressWarnings("ReferenceEquality") // Two nodes may be equal.
  private Step step(
      Node node,
      Consumer<@Nullable Object[]> work,
      boolean keepsNothing,
      Map<String, Node> lastUses) {
    return new Step(
        node,
        work,
        keepsNothing,
        names(node).mapToInt(slots::of).toArray(),
        (int) node.uses().count(),
        names(node)
            .filter(name -> lastUses.get(name) == node)
            .distinct()
            .mapToInt(slots::of)
            .toArray());
  }

  private static Stream<String> names(Node node) {
    return Stream.concat(node.uses(), node.makes());
  }

  private Consumer<@Nullable Object[]> arithmetic(Node.Let let) {
    let.uses().forEach(slots::of);
    int slot = slots.define(let.name());
    return values -> values[slot] = slots.evaluate(let.expression(), values);
  }

  /** Takes, for each value that may be a view of weights, the numbers of their storages. */
  private void followViews(
      Node.Call call, OperatorDefinition operator, Map<String, Set<Integer>> weightViews) {
    Set<Integer> viewed = new HashSet<>();
    for (Argument argument : operator.schema().arguments()) {
      boolean isWritten =
          operator.tags().isWritten(argument)
              && operator
                  .tags()
                  .conditionForWriting(argument)
                  .filter(name -> isFalse(call, operator, name))
                  .isEmpty();
      if (isWritten || argument.type().alias().isPresent()) {
        List<Integer> storages =
            call.arguments()
                .getOrDefault(argument.name(), Operand.NONE)
                .names()
                .flatMap(name -> weightViews.getOrDefault(name, Set.of()).stream())
                .toList();
        viewed.addAll(storages);

        if (isWritten) {
          writtenStorages.addAll(storages);
        }
        if (call.arguments().containsKey("storage_offset")) {
          addressedStorages.addAll(storages);
        }
      }
    }
    if (!viewed.isEmpty()) {
      call.makes().forEach(name -> weightViews.put(name, viewed));
    }
  }

  private static boolean isFalse(Node.Call call, OperatorDefinition operator, String argument) {
    Operand given = call.arguments().get(argument);
    return given == null
        ? Boolean.FALSE.equals(operator.binder().defaultOf(operator.binder().position(argument)))
        : given.equals(new Operand.Constant(false));
  }
}
