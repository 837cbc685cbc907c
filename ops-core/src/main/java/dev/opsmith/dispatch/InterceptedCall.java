package dev.opsmith.dispatch;

import dev.opsmith.Call;
import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.binding.Binder;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A call as users' code sees it. */
final class InterceptedCall implements Call {
  private final OperatorCall call;

  /** Null for a call that has run already, and is only to be read. */
  private final @Nullable Interception interception;

  private final boolean isChanged;

  InterceptedCall(OperatorCall call, @Nullable Interception interception) {
    this(call, interception, false);
  }

  private InterceptedCall(
      OperatorCall call, @Nullable Interception interception, boolean isChanged) {
    this.call = call;
    this.interception = interception;
    this.isChanged = isChanged;
  }

  @Override
  public Operator operator() {
    return call.operator();
  }

  @Override
  public List<@Nullable Object> arguments() {
    return Collections.unmodifiableList(Arrays.asList(call.arguments()));
  }

  @Override
  public @Nullable Object argument(String name) {
    return call.arguments()[call.definition().binder().position(name)];
  }

  @Override
  public List<Tensor> tensors() {
    return call.tensors();
  }

  @Override
  public List<Tensor> tensorsIn(@Nullable Object result) {
    return Collections.unmodifiableList(call.definition().returns().tensors(result));
  }

  @Override
  public Call with(String name, @Nullable Object value) {
    Binder binder = call.definition().binder();
    @Nullable Object[] changed = call.arguments().clone();
    try {
      int position = binder.position(name);
      changed[position] = binder.convert(position, value);
      return new InterceptedCall(
          call.withArguments(changed),
          interception,
          isChanged || !Tensors.areAlike(changed[position], call.arguments()[position]));
    } catch (IllegalArgumentException e) {
      throw interception == null
          ? e
          : new IllegalArgumentException(
              e.getMessage() + "\n  set by the interceptor " + interception.name(), e);
    }
  }

  @Override
  public @Nullable Object proceed() {
    return interception().proceed(call, isChanged);
  }

  @Override
  public @Nullable Object decompose() {
    return interception().proceed(call.decomposed(), isChanged);
  }

  @Override
  public String toString() {
    return arguments().stream()
        .map(InterceptedCall::describe)
        .collect(Collectors.joining(", ", call.name() + "(", ")"));
  }

  private Interception interception() {
    if (interception == null) {
      throw new IllegalStateException(
          call.name() + " has run already; only an interceptor proceeds");
    }
    return interception;
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      return tensor.isNumber() && tensor.device().equals(Device.CPU)
          ? tensor.dtype().isFloatingPoint()
              ? Double.toString(tensor.getDouble())
              : Long.toString(tensor.getLong())
          : tensor.dtype() + Arrays.toString(tensor.shape());
    }
    if (value instanceof List<?> list) {
      return list.stream().map(InterceptedCall::describe).toList().toString();
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return inBrackets.substring(1, inBrackets.length() - 1);
  }
}
