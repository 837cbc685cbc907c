package dev.opsmith.program.graph;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Interceptor;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The tensors that a traced function brings along. The program gets copies, as its weights. */
final class CapturedTensors {
  private final NameGenerator names;
  private final IdentityHashMap<TensorState, String> known = new IdentityHashMap<>();
  private final IdentityHashMap<Storage, Integer> numbers = new IdentityHashMap<>();
  private final List<Storage> storages = new ArrayList<>();
  private final List<Graph.Weight> weights = new ArrayList<>();
  private final Set<Integer> written = new HashSet<>();

  CapturedTensors(NameGenerator names) {
    this.names = names;
  }

  String nameOf(Tensor tensor) {
    if (!tensor.hasStorage() || !(tensor.storage().backend() instanceof Cpu)) {
      throw new IllegalStateException(
          "the trace cannot keep a %s of %s: a program's weights are strided and on the CPU. Make it with operators inside the function."
              .formatted(
                  tensor.getClass().getSimpleName(),
                  tensor.storage().backend().getClass().getSimpleName()));
    }
    return known.computeIfAbsent(TensorAccess.state(tensor), this::capture);
  }

  boolean has(Storage storage) {
    return numberOf(storage) != null;
  }

  void noteWrite(Storage storage) {
    Integer number = numberOf(storage);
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
      String copy = names.fresh("scratch");
      nodes.add(describe(startOf(number), Tensor::clone, copy));
      for (Graph.Weight weight : weights) {
        if (weight.storage() == number) {
          long[] shape = weight.shape().stream().mapToLong(size -> size).toArray();
          long[] strides = weight.strides().stream().mapToLong(stride -> stride).toArray();
          nodes.add(
              describe(copy, all -> all.asStrided(shape, strides, weight.offset()), weight.name()));
        }
      }
    }
    return nodes;
  }

  /** Returns the node for the one call that a function makes, without running that call. */
  private static Node describe(String input, UnaryOperator<Tensor> function, String output) {
    List<Node> nodes = new ArrayList<>();
    Tensor standIn = Tensor.zeros(DType.FLOAT32);
    Scope scope =
        Interceptor.install(
            call -> {
              nodes.add(
                  new Node.Call(
                      call.operator().name(),
                      Operand.argumentsOf(call, tensor -> input),
                      List.of(new Operand.Value(output)),
                      true));
              return standIn;
            });
    try (scope) {
      Tensor unused = function.apply(standIn);
    }
    return nodes.get(0);
  }

  /** A write through a complex view reaches the storage of its parts, and the other way round. */
  private @Nullable Integer numberOf(Storage storage) {
    return numbers.getOrDefault(storage, numbers.get((Storage) StorageAccess.twin(storage)));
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
