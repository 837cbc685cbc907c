package dev.opsmith.program.graph;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a program's small integers as int32 to its caller and to users' operators. The first
 * release had no such dtypes, and code that was written for it expects that.
 */
final class WidenedIntegers {
  private WidenedIntegers() {}

  /** Runs a program that takes and returns the true dtypes, on inputs that may be int32. */
  static Tensor[] run(Graph graph, Tensor[] given, UnaryOperator<Tensor[]> program) {
    Copies copies = new Copies();
    Tensor[] inputs = given.clone();
    for (int i = 0; i < Math.min(inputs.length, graph.inputs().size()); i++) {
      Graph.Port port = graph.inputs().get(i);
      if (given[i] != null
          && given[i].dtype() != port.dtype()
          && given[i].dtype() == graph.shown(port.dtype())) {
        inputs[i] = copies.cast(given[i], port.dtype());
        checkRange(i, port, given[i]);
      }
    }
    Tensor[] outputs = program.apply(inputs);
    copies.writeBack();
    return Stream.of(outputs)
        .map(each -> cast(each, graph.shown(each.dtype())))
        .toArray(Tensor[]::new);
  }

  /** Returns the step that calls an operator on int32, and gives its results their true dtypes. */
  static Consumer<@Nullable Object[]> around(
      Graph graph, Node.Call call, RegisteredOperator operator, Slots slots, Device device) {
    BoundCall bound = new BoundCall(call.mapDtypes(graph::shown), operator, slots, device);
    int[] read = call.uses().distinct().mapToInt(slots::of).toArray();
    Map<Integer, DType> made = new HashMap<>();
    call.makes()
        .filter(graph.widened()::containsKey)
        .forEach(name -> made.put(slots.of(name), graph.widened().get(name)));
    OperatorDefinition definition = operator.definition();
    boolean mayShare = definition.returnsView() || definition.positions().written().length > 0;
    return values -> {
      Copies copies = new Copies();
      for (int slot : read) {
        if (values[slot] instanceof Tensor tensor
            && graph.shown(tensor.dtype()) != tensor.dtype()) {
          values[slot] =
              mayShare ? copies.viewOfCast(tensor, DType.INT32) : copies.cast(tensor, DType.INT32);
        }
      }
      bound.accept(values);
      copies.writeBack();
      for (int slot : read) {
        values[slot] = copies.originalOf(values[slot]);
      }
      made.forEach(
          (slot, dtype) -> {
            if (copies.originalOf(values[slot]) instanceof Tensor result) {
              values[slot] = cast(result, dtype);
            }
          });
    };
  }

  private static void checkRange(int position, Graph.Port port, Tensor input) {
    DType dtype = port.dtype();
    // This goes past the tensor's own methods, whose reads would end a trace around the run.
    for (int value :
        input.hasStorage() ? TensorAccess.state(input).copyAs(DType.INT32).ints() : new int[0]) {
      if (value < dtype.min() || value > dtype.max()) {
        throw new IllegalArgumentException(
            "input %s (%s) is %s in the model, which does not hold %s"
                .formatted(position, port.name(), dtype, value));
      }
    }
  }

  private static Tensor cast(Tensor tensor, DType dtype) {
    return tensor.dtype() == dtype ? tensor : tensor.to(dtype);
  }

  /** The casts that stand in for some tensors during a call, which may write to them. */
  private static final class Copies {
    private record Copy(Tensor original, Tensor copy, long version) {}

    private final List<Copy> copies = new ArrayList<>();
    private final IdentityHashMap<Tensor, Tensor> originals = new IdentityHashMap<>();

    /** The casts of whole storages, by the storage of either side. */
    private final IdentityHashMap<Storage, Copy> wholes = new IdentityHashMap<>();

    Tensor cast(Tensor original, DType dtype) {
      Tensor copy = add(original, dtype).copy();
      originals.put(copy, original);
      return copy;
    }

    /**
     * Casts the whole storage once, so that arguments and results overlap as their originals do.
     */
    Tensor viewOfCast(Tensor original, DType dtype) {
      Storage storage = stateOf(original).storage;
      Copy whole = wholes.get(storage);
      if (whole == null) {
        whole = add(original.asStrided(new long[] {storage.size()}, new long[] {1}, 0L), dtype);
        wholes.put(storage, whole);
        wholes.put(stateOf(whole.copy()).storage, whole);
      }
      Tensor view = viewLike(original, whole.copy());
      originals.put(view, original);
      return view;
    }

    void writeBack() {
      for (Copy each : copies) {
        if (stateOf(each.copy()).storage.version() != each.version()) {
          each.original().copy_(each.copy());
        }
      }
    }

    /** Returns what a copy, or a view of one, stands in for. */
    @Nullable Object originalOf(@Nullable Object value) {
      if (!(value instanceof Tensor tensor)) {
        return value;
      }
      Tensor known = originals.get(tensor);
      Copy whole = wholes.get(stateOf(tensor).storage);
      return known != null ? known : whole != null ? viewLike(tensor, whole.original()) : tensor;
    }

    private Copy add(Tensor original, DType dtype) {
      Tensor cast = original.to(dtype);
      Copy copy = new Copy(original, cast, stateOf(cast).storage.version());
      copies.add(copy);
      return copy;
    }

    private static Tensor viewLike(Tensor model, Tensor whole) {
      TensorState state = stateOf(model);
      return whole.asStrided(state.shape, state.strides, state.offset);
    }

    private static TensorState stateOf(Tensor tensor) {
      return TensorAccess.state(tensor);
    }
  }
}
