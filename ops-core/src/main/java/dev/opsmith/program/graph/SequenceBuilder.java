package dev.opsmith.program.graph;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.annotation.Tag;
import dev.opsmith.dispatch.RegisteredOperator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each of a graph's values a slot, and each node its work. */
final class SequenceBuilder {
  private final Graph graph;
  private final Map<String, RegisteredOperator> operators;
  private final Slots slots;
  private final Device device;

  /** The slots of the numbers that follow from the sizes of tensors alone. */
  final BitSet sizes = new BitSet();

  SequenceBuilder(
      Graph graph, Map<String, RegisteredOperator> operators, Slots slots, Device device) {
    this.graph = graph;
    this.operators = operators;
    this.slots = slots;
    this.device = device;
    sizes.set(graph.inputs().size(), slots.count() - graph.weights().size());
  }

  Sequence build(Node.Block block) {
    List<Node> nodes = block.nodes();
    List<String> results = block.results().stream().flatMap(Operand::names).toList();
    Map<String, Integer> lastUses = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      int at = i;
      nodes.get(i).uses().forEach(name -> lastUses.replace(name, at));
      nodes.get(i).makes().forEach(name -> lastUses.put(name, at));
    }
    results.forEach(lastUses::remove);
    List<Sequence.Entry> entries = new ArrayList<>();
    for (Node node : nodes) {
      BoundCall call =
          node instanceof Node.Call plain && !seesInt32(plain)
              ? new BoundCall(plain, operatorOf(plain), slots, device)
              : null;
      Sequence.Work work = call == null ? workOf(node) : (values, runner) -> call.accept(values);
      Integer at = entries.size();
      int[] read = slotsOf(node.uses());
      int[] made = slotsOf(node.makes());
      if (node instanceof Node.Call query
          ? operatorOf(query).tags().contains(Tag.SHAPE_QUERY)
          : node instanceof Node.Let && IntStream.of(read).allMatch(sizes::get)) {
        IntStream.of(made).forEach(sizes::set);
      }
      int[] freed =
          slotsOf(
              Stream.concat(node.uses(), node.makes())
                  .filter(name -> at.equals(lastUses.get(name))));
      entries.add(new Sequence.Entry(node, work, call, read, made, freed));
    }
    return new Sequence(entries, slotsOf(results.stream()));
  }

  private Sequence.Work workOf(Node node) {
    if (node instanceof Node.Call call) {
      Consumer<@Nullable Object[]> widened =
          WidenedIntegers.around(graph, call, operatorOf(call), slots, device);
      return (values, runner) -> widened.accept(values);
    } else if (node instanceof Node.If branch) {
      return new ControlFlow(slots, this::build).of(branch);
    } else if (node instanceof Node.While loop) {
      return new ControlFlow(slots, this::build).of(loop);
    }
    Node.Let let = (Node.Let) node;
    let.uses().forEach(slots::of);
    int slot = slots.define(let.name());
    return (values, runner) -> values[slot] = slots.evaluate(let.expression(), values);
  }

  private boolean seesInt32(Node.Call call) {
    return !graph.widened().isEmpty()
        && !operatorOf(call).tags().contains(Tag.TAKES_SMALL_INTEGERS);
  }

  private RegisteredOperator operatorOf(Node.Call call) {
    return requireNonNull(operators.get(call.operator()));
  }

  private int[] slotsOf(Stream<String> names) {
    return names.mapToInt(slots::of).distinct().toArray();
  }
}
