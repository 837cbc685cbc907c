package dev.opsmith.gradient;

import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.binding.Conversions;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.NoStorage;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a call's formulas have asked for, kept until the backward pass. */
final class SavedValues {
  private record Version(String name, Storage storage, long version) {}

  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Map<String, @Nullable Object> shapes = new HashMap<>();
  private final List<Version> versions = new ArrayList<>();

  /** Keeps an argument before the call runs, as a copy if the call is about to write to it. */
  void keepArgument(String name, @Nullable Object value, boolean shapeOnly, List<Tensor> targets) {
    if (shapeOnly) {
      shapes.put(name, Tensors.map(value, SavedValues::shapeOf));
    } else if (!values.containsKey(name)) {
      values.put(
          name,
          Tensors.map(
              Conversions.copyIfArray(value),
              tensor ->
                  watch(name, History.baseOf(tensor, targets) == null ? tensor : copyOf(tensor))));
    }
  }

  void keepResult(OperatorDefinition operator, @Nullable Object result, boolean shapeOnly) {
    if (shapeOnly) {
      shapes.put("result", operator.returns().map(result, SavedValues::shapeOf));
    } else {
      values.put("result", operator.returns().map(result, tensor -> watch("result", tensor)));
    }
  }

  @Nullable Object get(String operator, String name, boolean shapeOnly) {
    if (shapeOnly) {
      return shapes.get(name);
    }
    for (Version saved : versions) {
      if (saved.name().equals(name) && saved.storage().version() != saved.version()) {
        throw new IllegalStateException(
            "%s: its gradient needs '%s', which has been changed in place since the call. Change a clone instead."
                .formatted(operator, name));
      }
    }
    return values.get(name);
  }

  private Tensor watch(String name, Tensor tensor) {
    StorageAccess.requireDispatch(
        tensor.storage()); // So that a refused write to it can be told from a real one.
    versions.add(new Version(name, tensor.storage(), tensor.storage().version()));
    return tensor.plain();
  }

  @SuppressWarnings("try") // The scope is there to be closed.
  private static Tensor copyOf(Tensor tensor) {
    try (Scope scope = GradientMode.disable()) {
      return tensor.plain().clone();
    }
  }

  private static Tensor shapeOf(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    return Tensors.of(
        state.over(
            new NoStorage(
                "a @ShapeOnly parameter has no elements",
                state.storage.backend(),
                tensor.dtype(),
                state.storage.size()),
            state.offset));
  }
}
