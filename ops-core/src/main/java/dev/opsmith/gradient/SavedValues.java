package dev.opsmith.gradient;

import dev.opsmith.Scope;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.binding.Conversions;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.gradient.Node.Edge;
import dev.opsmith.state.NoStorage;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a call's formulas have asked for, kept until the backward pass. */
final class SavedValues {
  /** A tensor, with its storage's version and its place in the history when it was saved. */
  private record Kept(String name, Tensor tensor, long version, @Nullable Edge edge) {}

  private final String operator;
  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Map<String, @Nullable Object> shapes = new HashMap<>();
  private final List<Kept> kept = new ArrayList<>();
  private final Set<String> freed = new HashSet<>();

  SavedValues(String operator) {
    this.operator = operator;
  }

  /**
   * Keeps a value. A tensor that shares its storage with one of the targets, which the call is
   * about to write to, is copied.
   *
   * @param mapping replaces each tensor in such a value
   */
  void keep(
      String name,
      @Nullable Object value,
      Mapping mapping,
      boolean shapeOnly,
      List<Tensor> targets) {
    if (shapeOnly) {
      shapes.put(name, mapping.map(value, SavedValues::shapeOf));
    } else if (!values.containsKey(name)) {
      values.put(
          name,
          mapping.map(Conversions.copyIfArray(value), tensor -> watch(name, tensor, targets)));
    }
  }

  /** Replaces each tensor in a value. */
  interface Mapping {
    @Nullable Object map(@Nullable Object value, UnaryOperator<Tensor> replace);
  }

  @Nullable Object get(String name, boolean shapeOnly) {
    if (shapeOnly) {
      return shapes.get(name);
    }
    if (freed.contains(name)) {
      throw new IllegalStateException(
          "%s: its gradient needs '%s', which Gradients.backwardAndFree has let go. Use backward() for every pass but the last."
              .formatted(operator, shown(name)));
    }
    for (Kept each : kept) {
      if (each.name().equals(name)
          && TensorAccess.state(each.tensor()).storage.version() != each.version()) {
        throw new IllegalStateException(
            "%s: its gradient needs '%s', which has been changed in place since the call. Change a clone instead."
                .formatted(operator, shown(name)));
      }
    }
    return values.get(name);
  }

  /**
   * Returns a new view of a tensor that {@link #get} gave, with the history that it had when it was
   * saved.
   */
  @SuppressWarnings("ReferenceEquality") // It is that very tensor that was kept.
  Tensor withHistory(String name, Tensor tensor) {
    Kept found =
        kept.stream()
            .filter(each -> each.name().equals(name) && each.tensor() == tensor)
            .findFirst()
            .orElseThrow();
    return History.alias(tensor, found.edge(), operator);
  }

  void free() {
    for (Kept each : kept) {
      values.remove(each.name());
      freed.add(each.name());
    }
    kept.clear();
  }

  private Tensor watch(String name, Tensor given, List<Tensor> targets) {
    Tensor tensor = History.baseOf(given, targets) == null ? given.plain() : copyOf(given);
    // So that a refused write to it can be told from a real one.
    Storage storage = TensorAccess.state(tensor).storage;
    StorageAccess.requireDispatch(storage);
    kept.add(new Kept(name, tensor, storage.version(), History.edgeOf(given)));
    return tensor;
  }

  private static String shown(String name) {
    return name.replace(Derivatives.PART_MARK, Derivatives.RESULT);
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
