package dev.opsmith.gradient;

import dev.opsmith.Gradients;
import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.Tensors;
import dev.opsmith.state.Handles;
import dev.opsmith.state.NoStorage;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a call's formulas have asked for, kept until the backward pass. */
final class Saved {
  private record Version(String name, Storage storage, long version) {}

  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Map<String, @Nullable Object> shapes = new HashMap<>();
  private final List<Version> versions = new ArrayList<>();

  /** Keeps an argument before the call runs, as a copy if the call is about to write to it. */
  void keepArgument(String name, @Nullable Object value, boolean shapeOnly, List<Tensor> targets) {
    if (shapeOnly) {
      shapes.put(name, Tensors.map(value, Saved::shapeOf));
    } else if (!values.containsKey(name)) {
      values.put(
          name,
          Tensors.map(
              copyOfArray(value),
              tensor ->
                  watch(name, Lineage.baseOf(tensor, targets) == null ? tensor : copyOf(tensor))));
    }
  }

  void keepResult(RegisteredOperator operator, @Nullable Object result, boolean shapeOnly) {
    if (shapeOnly) {
      shapes.put("result", operator.returns().map(result, Saved::shapeOf));
    } else {
      values.put("result", operator.returns().map(result, tensor -> watch("result", tensor)));
    }
  }

  /** A bare number comes back as a tensor like the gradient, so a formula may compute with it. */
  @Nullable Object get(String operator, String name, boolean shapeOnly, Tensor gradient) {
    if (shapeOnly) {
      return shapes.get(name);
    }
    for (Version saved : versions) {
      if (saved.name().equals(name) && saved.storage().version() != saved.version()) {
        throw new IllegalStateException(
            operator
                + ": its gradient needs '"
                + name
                + "', which has been changed in place since the call. Change a clone instead.");
      }
    }
    Object value = values.get(name);
    return value instanceof Tensor tensor && tensor.isNumber()
        ? gradient.newEmpty().fill_(tensor.item())
        : value;
  }

  private Tensor watch(String name, Tensor tensor) {
    Handles.divert(tensor.storage()); // So that a refused write to it can be told from a real one.
    versions.add(new Version(name, tensor.storage(), tensor.storage().version()));
    return tensor.plain();
  }

  @SuppressWarnings("try") // The scope is there to be closed.
  private static Tensor copyOf(Tensor tensor) {
    try (Scope scope = Gradients.disable()) {
      return tensor.plain().clone();
    }
  }

  private static Tensor shapeOf(Tensor tensor) {
    TensorState state = Handles.state(tensor);
    return Tensors.of(
        state.over(
            new NoStorage(
                "a @ShapeOnly parameter has no elements",
                state.storage.backend(),
                tensor.dtype(),
                state.storage.size()),
            state.offset));
  }

  /** The caller may reuse an array once the call has returned. */
  private static @Nullable Object copyOfArray(@Nullable Object value) {
    if (value instanceof long[] longs) {
      return longs.clone();
    } else if (value instanceof double[] doubles) {
      return doubles.clone();
    }
    return value instanceof boolean[] booleans ? booleans.clone() : value;
  }
}
