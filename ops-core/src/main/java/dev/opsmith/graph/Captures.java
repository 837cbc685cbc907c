package dev.opsmith.graph;

import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.state.Handles;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** The tensors that a traced function brings along. The program gets copies, as its weights. */
final class Captures {
  private final Names names;
  private final IdentityHashMap<TensorState, String> known = new IdentityHashMap<>();
  private final IdentityHashMap<Storage, Integer> numbers = new IdentityHashMap<>();
  private final List<Storage> storages = new ArrayList<>();
  private final List<Graph.Weight> weights = new ArrayList<>();
  private final Set<Integer> written = new HashSet<>();

  Captures(Names names) {
    this.names = names;
  }

  String nameOf(Tensor tensor) {
    if (!tensor.hasStorage() || !(tensor.storage().backend() instanceof Cpu)) {
      throw new IllegalStateException(
          "the trace cannot keep a "
              + tensor.getClass().getSimpleName()
              + " of "
              + tensor.storage().backend().getClass().getSimpleName()
              + ": a program's weights are strided and on the CPU. Make it with operators inside the function.");
    }
    return known.computeIfAbsent(Handles.state(tensor), this::capture);
  }

  boolean has(Storage storage) {
    return numbers.containsKey(storage);
  }

  void noteWrite(Storage storage) {
    Integer number = numbers.get(storage);
    if (number != null) {
      written.add(number);
    }
  }

  List<Storage> storages() {
    return storages;
  }

  /** A storage that the function writes to is kept whole, under a name of its own. */
  List<Graph.Weight> weights() {
    List<Graph.Weight> all = new ArrayList<>(weights);
    all.removeIf(weight -> written.contains(weight.storage()));
    for (int number : written) {
      all.add(
          new Graph.Weight(
              startOf(number), number, 0, List.of(storages.get(number).size()), List.of(1L)));
    }
    return all;
  }

  /** The steps that give each run its own copy of what the function writes to. */
  List<Node> preamble() {
    List<Node> nodes = new ArrayList<>();
    for (int number : written) {
      Operand copy = new Operand.Value(names.fresh("scratch"));
      nodes.add(
          new Node.Call(
              "aten::clone",
              Map.of("self", new Operand.Value(startOf(number))),
              List.of(copy),
              true));
      for (Graph.Weight weight : weights) {
        if (weight.storage() == number) {
          Map<String, Operand> view = new LinkedHashMap<>();
          view.put("self", copy);
          view.put("size", Operand.of(weight.shape(), Tensor::toString));
          view.put("stride", Operand.of(weight.strides(), Tensor::toString));
          view.put("storage_offset", new Operand.Constant(weight.offset()));
          nodes.add(
              new Node.Call(
                  "aten::as_strided", view, List.of(new Operand.Value(weight.name())), true));
        }
      }
    }
    return nodes;
  }

  private String capture(TensorState state) {
    int number =
        numbers.computeIfAbsent(
            state.storage,
            storage -> {
              storages.add(storage.copyTo(Device.CPU, 0, storage.size()));
              return storages.size() - 1;
            });
    String name = names.fresh("w" + weights.size());
    weights.add(
        new Graph.Weight(name, number, state.offset, boxed(state.shape), boxed(state.strides)));
    return name;
  }

  /** No operator's name has a dot, so this cannot be taken. */
  private static String startOf(int storage) {
    return "start." + storage;
  }

  private static List<Long> boxed(long[] values) {
    return LongStream.of(values).boxed().toList();
  }
}
