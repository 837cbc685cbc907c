package dev.opsmith.dispatch;

import dev.opsmith.Parameter;
import dev.opsmith.Tensor;
import dev.opsmith.state.Handles;
import dev.opsmith.state.NoStorage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a call's results the class of its arguments. */
final class Subclasses {
  private Subclasses() {}

  /** The arguments without their classes; the same array if none has one. */
  static @Nullable Object[] plainViews(RegisteredOperator operator, @Nullable Object[] arguments) {
    @Nullable Object[] plain = arguments;
    for (int i : operator.roles().tensors()) {
      Object view =
          arguments[i] instanceof Tensor tensor
              ? tensor.plain()
              : holdsOne(arguments[i]) ? Tensors.map(arguments[i], Tensor::plain) : arguments[i];
      if (view != arguments[i]) {
        plain = plain == arguments ? copyOf(arguments) : plain;
        plain[i] = view;
      }
    }
    return plain;
  }

  /** A loop spares so few elements the call that {@code clone} makes. */
  @SuppressWarnings("ManualArrayCopy")
  private static @Nullable Object[] copyOf(@Nullable Object[] arguments) {
    @Nullable Object[] copy = new Object[arguments.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = arguments[i];
    }
    return copy;
  }

  /** An index's class must not reach a composite's results by way of the calls inside. */
  static @Nullable Object[] withPlainIndices(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    @Nullable Object[] mixed =
        operator
            .mapTensors(arguments, tensor -> tensor.hasStorage() ? tensor.plain() : tensor)
            .clone();
    for (int i : operator.roles().data()) {
      mixed[i] = arguments[i];
    }
    return mixed;
  }

  /**
   * The first instance of the most derived class, if there is one. Unrelated classes are refused.
   */
  static @Nullable Tensor heir(RegisteredOperator operator, @Nullable Object[] arguments) {

    List<Tensor> candidates = new ArrayList<>();
    for (int i : operator.roles().data()) {
      Tensors.collect(arguments[i], candidates);
    }
    candidates.removeIf(each -> !bequeaths(each));
    Tensor heir = null;
    for (Tensor each : candidates) {
      heir =
          heir == null || (heir.getClass() != each.getClass() && heir.getClass().isInstance(each))
              ? each
              : heir;
    }
    for (Tensor each : candidates) {
      if (heir != null && !each.getClass().isInstance(heir)) {

        throw new IllegalArgumentException(
            operator.name()
                + ": got a "
                + heir.getClass().getName()
                + " and a "
                + each.getClass().getName()
                + ", and neither extends the other, so the result has no class. Pass plain() of one, or answer the call in an @Intercept method of either.");
      }
    }
    return heir;
  }

  /** Hands back the very objects that were written to, and offers the heir every other tensor. */
  static @Nullable Object restore(
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      @Nullable Tensor heir,
      @Nullable Object result) {
    if (result instanceof Tensor tensor) {
      return restore(operator, arguments, heir, tensor);
    }
    for (int i : operator.roles().mutable()) {
      if (result instanceof List
          && arguments[i] instanceof List
          && operator.schema().returns().get(0).type().isMutable()) {
        return arguments[i];
      }
    }
    return operator.returns().map(result, tensor -> restore(operator, arguments, heir, tensor));
  }

  private static Tensor restore(
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      @Nullable Tensor heir,
      Tensor result) {
    if (operator.roles().mutable().length > 0) {
      for (Tensor target : operator.targetsIn(arguments)) {
        if (Handles.state(target) == Handles.state(result)) {
          return target;
        }
      }
    }
    if (result.storage() instanceof NoStorage) {
      return result;
    }
    if (heir == null) {
      return result.plain();
    }
    Tensor adopted = Handles.adopt(heir, result.plain(), Invocation.finished(operator, arguments));
    if (adopted == null) {
      throw new IllegalStateException(
          heir.getClass().getName()
              + ".adopt returned null for "
              + operator.name()
              + "; to decline, return the result");
    }
    return adopted;
  }

  /** A copy of an object that has no storage would not describe a result that has. */
  private static boolean bequeaths(Tensor tensor) {
    return tensor.getClass() != Tensor.class
        && !(tensor instanceof Parameter)
        && !(tensor.storage() instanceof NoStorage);
  }

  private static boolean holdsOne(@Nullable Object list) {
    return list != null
        && Tensors.in(list).stream().anyMatch(each -> each.getClass() != Tensor.class);
  }
}
