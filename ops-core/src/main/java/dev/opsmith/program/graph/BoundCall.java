package dev.opsmith.program.graph;

import dev.opsmith.Device;
import dev.opsmith.Gradients;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.binding.Binder;
import dev.opsmith.binding.Conversions;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A call whose operator, constants and slots have been worked out once, for every run. */
public final class BoundCall implements Consumer<@Nullable Object[]> {
  private static final int NO_SLOT = -1;

  private final RegisteredOperator operator;
  private final Node.Call call;
  private final Slots slots;

  /** For each of the schema's arguments: the slot that holds it, or else what it is made from. */
  private final int[] sources;

  private final @Nullable Operand[] lists;
  private final @Nullable Object[] constants;

  /** The slot of the one return, unless that is a list. */
  private final int target;

  private final boolean needsCompatibleStrides;

  /**
   * Takes the device that stands for the CPU, wherever the call names that or leaves the choice
   * open.
   */
  BoundCall(Node.Call call, RegisteredOperator operator, Slots slots, Device device) {
    this.operator = operator;
    this.call = call;
    this.slots = slots;
    this.needsCompatibleStrides = operator.tags().contains(Tag.NEEDS_COMPATIBLE_STRIDES);
    Binder binder = operator.definition().binder();
    call.arguments().keySet().forEach(binder::position);
    sources = new int[binder.names().size()];
    lists = new Operand[sources.length];
    constants = new Object[sources.length];
    for (int i = 0; i < sources.length; i++) {
      Operand operand = call.arguments().get(binder.names().get(i));
      sources[i] = operand instanceof Operand.Value value ? slots.of(value.name()) : NO_SLOT;
      if (operand == null) {
        constants[i] = binder.defaultOf(i);
      } else if (operand.names().findAny().isEmpty()) {
        constants[i] = binder.convert(i, operand.evaluate(name -> null));
      } else if (operand instanceof Operand.Items) {
        operand.names().forEach(slots::of);
        lists[i] = operand;
      }
    }
    if (!device.equals(Device.CPU)) {
      for (int i : operator.definition().positions().selectors()) {
        constants[i] =
            Selectors.meansCpu(operator.schema(), i, constants[i]) ? device : constants[i];
      }
    }
    checkResults();
    call.makes().forEach(slots::define);
    target =
        call.results().size() == 1 && call.results().get(0) instanceof Operand.Value value
            ? slots.of(value.name())
            : NO_SLOT;
  }

  @Override
  public void accept(@Nullable Object[] values) {
    Object result;
    if (call.recordsGradients()) {
      result = invoke(values);
    } else {
      Scope scope = Gradients.disable();
      try (scope) {
        result = invoke(values);
      }
    }
    if (result instanceof Record) {
      storeAll(operator.definition().returns().each(result), values);
    } else {
      storeOnly(result, values);
    }
  }

  public RegisteredOperator operator() {
    return operator;
  }

  /**
   * Fills the slots of a call with several returns, given those that are tensors or lists of them.
   */
  public void storeAll(List<@Nullable Object> returns, @Nullable Object[] values) {
    Iterator<@Nullable Object> parts = returns.iterator();
    for (int i = 0; i < call.results().size(); i++) {
      if (operator.schema().returns().get(i).type().kind() == Type.Kind.TENSOR) {
        store(call.results().get(i), parts.next(), values);
      }
    }
  }

  /** Fills the slots of a call with at most one return. */
  public void storeOnly(@Nullable Object result, @Nullable Object[] values) {
    if (target != NO_SLOT) {
      values[target] = result;
    } else if (!call.results().isEmpty()) {
      store(call.results().get(0), result, values);
    }
  }

  /** Returns the arguments in the schema's order, given what each slot holds. */
  public @Nullable Object[] arguments(@Nullable Object[] values) {
    @Nullable Object[] arguments = new Object[sources.length];
    for (int i = 0; i < arguments.length; i++) {
      Operand list = lists[i];
      arguments[i] =
          sources[i] != NO_SLOT
              ? values[sources[i]]
              : list != null
                  ? list.evaluate(name -> values[slots.at(name)])
                  : Conversions.copyIfArray(constants[i]);
    }
    return arguments;
  }

  /**
   * Returns the slot of the first argument if the operator may refuse that for its strides, and
   * otherwise -1.
   */
  public int slotThatMayNeedACopy() {
    return needsCompatibleStrides ? sources[0] : NO_SLOT;
  }

  private @Nullable Object invoke(@Nullable Object[] values) {
    @Nullable Object[] arguments = arguments(values);
    try {
      return operator.callWithAll(arguments);
    } catch (IllegalArgumentException e) {
      // A graph takes a view wherever its maker's strides allowed one, and ours may differ.
      if (slotThatMayNeedACopy() != NO_SLOT
          && arguments[0] instanceof Tensor self
          && !self.isContiguous()) {
        values[sources[0]] = self.contiguous();
        return invoke(values);
      }
      throw e;
    }
  }

  private void store(Operand names, @Nullable Object result, @Nullable Object[] values) {
    if (names instanceof Operand.Value value) {
      values[slots.at(value.name())] = result;
    } else if (names instanceof Operand.Items list) {
      if (!(result instanceof List<?> parts) || parts.size() != list.items().size()) {
        throw new IllegalArgumentException(
            operator.name() + " did not return a list of " + list.items().size());
      }
      for (int i = 0; i < parts.size(); i++) {
        store(list.items().get(i), parts.get(i), values);
      }
    }
  }

  private void checkResults() {
    List<Return> returns = operator.schema().returns();
    boolean fits =
        call.makes().findAny().isEmpty()
            ? call.results().size() <= Math.max(1, returns.size())
            : call.results().size() <= returns.size();
    for (int i = 0; fits && i < Math.min(returns.size(), call.results().size()); i++) {
      Operand result = call.results().get(i);
      Type type = returns.get(i).type();
      fits =
          result.equals(Operand.NONE)
              || ((returns.size() == 1 || type.kind() == Type.Kind.TENSOR)
                  && type.isList() == (result instanceof Operand.Items));
    }
    if (!fits) {
      throw new IllegalArgumentException(
          "the results " + call.results() + " cannot be taken from " + operator.schema());
    }
  }
}
