package dev.opsmith.program.graph;

import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A linked graph, ready to run. A run keeps all of its own state in one array of slots. */
public final class Plan {
  private final Graph graph;
  private final Map<String, RegisteredOperator> operators;
  private final Device device;
  private final Slots slots = new Slots();
  private final InputChecks inputs;
  private final int firstWeight;
  private final Sequence sequence;
  private final BitSet sizes;
  private final int[] outputs;
  private final WeightAccess access;

  Plan(Graph graph, Map<String, RegisteredOperator> operators, Device device) {
    this.graph = graph;
    this.operators = operators;
    this.device = device;
    this.inputs = new InputChecks(graph, slots);
    this.firstWeight = slots.count();
    graph.weights().forEach(weight -> slots.define(weight.name()));
    SequenceBuilder builder = new SequenceBuilder(graph, operators, slots, device);
    this.sequence =
        builder.build(
            new Node.Block(
                graph.nodes(),
                graph.outputs().stream()
                    .<Operand>map(output -> new Operand.Value(output.name()))
                    .toList()));
    this.sizes = builder.sizes;
    this.outputs = graph.outputs().stream().mapToInt(output -> slots.of(output.name())).toArray();
    this.access = new WeightAccess(graph, operators);
  }

  /** The graph, with the name of the operator that each call is bound to. */
  public Graph graph() {
    return graph;
  }

  /** Returns the device on which a run makes the tensors that the graph asks for on the CPU. */
  public Device device() {
    return device;
  }

  /** Returns the slot of the weight that has this position in the graph. */
  public int slotOfWeight(int weight) {
    return firstWeight + weight;
  }

  /** Returns whether a slot holds a number that follows from the sizes of tensors alone. */
  public boolean holdsASize(int slot) {
    return sizes.get(slot);
  }

  /** Whether a run may change a weight, as a model that keeps a count or a cache does. */
  public boolean writesWeights() {
    return !access.written.isEmpty();
  }

  /** Returns whether a run may write to a storage. */
  public boolean isWritten(int storage) {
    return access.written.contains(storage);
  }

  /**
   * Returns whether a storage must hold nothing else, because a run writes to it or names a place
   * in it.
   */
  public boolean isPinned(int storage) {
    return isWritten(storage) || isAddressed(storage);
  }

  /**
   * Returns whether a run names a place in a storage, so that the weights in it must lie as they
   * do.
   */
  public boolean isAddressed(int storage) {
    return access.addressed.contains(storage);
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
        operators,
        device);
  }

  /** Returns the same plan for another device. */
  public Plan on(Device other) {
    return new Plan(graph, operators, other);
  }

  /** Makes each call as it is written. */
  public Tensor[] run(Tensor[] weights, Tensor[] given) {
    return run(weights, given, Sequence.Runner.AS_WRITTEN);
  }

  public Tensor[] run(Tensor[] weights, Tensor[] given, Sequence.Runner runner) {
    return graph.widened().isEmpty()
        ? runSteps(weights, given, runner)
        : WidenedIntegers.run(graph, given, narrow -> runSteps(weights, narrow, runner));
  }

  private Tensor[] runSteps(Tensor[] weights, Tensor[] given, Sequence.Runner runner) {
    @Nullable Object[] values = new Object[slots.count()];
    inputs.accept(given, values);
    System.arraycopy(weights, 0, values, firstWeight, weights.length);
    runner.run(sequence, values);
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
}
