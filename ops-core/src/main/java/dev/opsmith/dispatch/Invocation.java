package dev.opsmith.dispatch;

import dev.opsmith.Call;
import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.Dispatcher.Inside;
import dev.opsmith.dispatch.ThreadState.Installed;
import dev.opsmith.dispatch.ThreadState.Running;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A call as one interceptor sees it, and the way on to the next. */
public final class Invocation implements Call {
  private static final List<String> PARAMETERS = List.of("call");

  private final RegisteredOperator operator;
  private final @Nullable Object[] arguments;
  private final @Nullable Stop stop;

  /** Where on the route a call is: at an installed interceptor, or at one of a chain of methods. */
  private static final class Stop {
    final @Nullable Installed installed;
    final List<Contribution> chain;
    final int position;

    /** The arguments that the chain was made for. */
    final @Nullable Object[] arguments;

    /** What was running when the call was made. */
    final @Nullable Running running;

    /** What the rest of the route returned. */
    @Nullable Object passed;

    boolean hasPassed;

    Stop(
        @Nullable Installed installed,
        List<Contribution> chain,
        int position,
        @Nullable Object[] arguments,
        @Nullable Running running) {
      this.arguments = arguments;
      this.installed = installed;
      this.chain = chain;
      this.position = position;
      this.running = running;
    }

    String interceptor() {
      return installed != null
          ? installed.interceptor.getClass().getName()
          : chain.get(position).method();
    }
  }

  private Invocation(
      RegisteredOperator operator, @Nullable Object[] arguments, @Nullable Stop stop) {
    this.operator = operator;
    this.arguments = arguments;
    this.stop = stop;
  }

  /** A call that is only to be read. */
  static Call finished(RegisteredOperator operator, @Nullable Object[] arguments) {
    return new Invocation(operator, arguments, null);
  }

  static @Nullable Object start(
      ThreadState thread, RegisteredOperator operator, @Nullable Object[] arguments) {
    Installed installed = thread.installed;
    try {
      return toInstalled(thread, operator, arguments, installed);
    } finally {
      thread.installed = ThreadState.firstOpen(installed);
    }
  }

  @Override
  public Operator operator() {
    return operator;
  }

  @Override
  public List<@Nullable Object> arguments() {
    return Collections.unmodifiableList(Arrays.asList(arguments));
  }

  @Override
  public @Nullable Object argument(String name) {
    return arguments[operator.binder().position(name)];
  }

  @Override
  public List<Tensor> tensors() {
    return Collections.unmodifiableList(operator.tensorsIn(arguments));
  }

  @Override
  public List<Tensor> tensorsIn(@Nullable Object result) {
    return Collections.unmodifiableList(operator.returns().tensors(result));
  }

  @Override
  public Call with(String name, @Nullable Object value) {
    @Nullable Object[] changed = arguments.clone();
    try {
      int position = operator.binder().position(name);
      changed[position] = operator.binder().convert(position, value);
      ThreadState.current().alterations +=
          Tensors.areAlike(changed[position], arguments[position]) ? 0 : 1;
    } catch (IllegalArgumentException e) {
      throw stop == null
          ? e
          : new IllegalArgumentException(
              e.getMessage() + "\n  set by the interceptor " + stop.interceptor(), e);
    }
    return new Invocation(operator, changed, stop);
  }

  @Override
  public @Nullable Object proceed() {
    return goOn(false);
  }

  @Override
  public @Nullable Object decompose() {
    return goOn(operator.isComposite());
  }

  @Override
  public String toString() {
    return arguments().stream()
        .map(Invocation::describe)
        .collect(Collectors.joining(", ", operator.name() + "(", ")"));
  }

  private @Nullable Object goOn(boolean decomposes) {
    if (stop == null) {
      throw new IllegalStateException(
          operator.name() + " has run already; only an interceptor proceeds");
    }
    ThreadState thread = ThreadState.current();
    Installed installed = thread.installed;
    Running running = thread.running;
    thread.running = stop.running;
    try {
      if (decomposes) {
        thread.installed = stop.installed;
        boolean classesSee =
            stop.installed == null || ClassInterceptors.areAmong(operator, arguments);
        stop.passed =
            Dispatcher.complete(
                thread,
                operator,
                arguments,
                classesSee ? Inside.CLASS_INTERCEPTORS : Inside.INSTALLED_INTERCEPTORS);
      } else if (stop.installed != null) {
        stop.passed = toInstalled(thread, operator, arguments, stop.installed.outer);
      } else {
        int next = stop.position + 1;
        stop.passed =
            toClasses(
                thread,
                operator,
                arguments,
                arguments == stop.arguments
                    ? stop.chain
                    : ClassInterceptors.add(stop.chain, next, operator, arguments),
                next);
      }
      stop.hasPassed = true;
      return stop.passed;
    } finally {
      thread.installed = installed;
      thread.running = running;
    }
  }

  private static @Nullable Object toInstalled(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      @Nullable Installed chain) {
    Installed next = ThreadState.firstOpen(chain);
    if (next == null) {
      thread.installed = null;
      return Dispatcher.afterInstalled(operator, arguments);
    }
    thread.installed = next.outer;
    Stop stop = new Stop(next, List.of(), 0, arguments, thread.running);
    return checked(
        operator, stop, next.interceptor.intercept(new Invocation(operator, arguments, stop)));
  }

  static @Nullable Object toClasses(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      List<Contribution> chain,
      int from) {
    int position = from;
    while (position < chain.size() && thread.isRunning(chain.get(position))) {
      position++;
    }
    if (position == chain.size()) {
      return Dispatcher.afterClasses(operator, arguments);
    }
    Contribution method = chain.get(position);
    Stop stop = new Stop(null, chain, position, arguments, thread.running);
    thread.running = new Running(method, stop.running);
    try {
      Object result =
          method.invoke(
              operator.name(),
              PARAMETERS,
              new Object[] {new Invocation(operator, arguments, stop)});
      thread.answers += result == stop.passed ? 0 : 1;
      return checked(operator, stop, result);
    } finally {
      thread.running = stop.running;
    }
  }

  private static @Nullable Object checked(
      RegisteredOperator operator, Stop stop, @Nullable Object result) {
    if (result != null && result == stop.passed) {
      return result;
    }
    if (!stop.hasPassed || !Tensors.areAlike(result, stop.passed)) {
      ThreadState.current().alterations++;
    }
    return Answers.check(operator, result, stop.interceptor());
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
      return list.stream().map(Invocation::describe).toList().toString();
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return inBrackets.substring(1, inBrackets.length() - 1);
  }
}
