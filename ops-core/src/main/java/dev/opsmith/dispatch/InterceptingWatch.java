package dev.opsmith.dispatch;

import dev.opsmith.Call;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.History;
import dev.opsmith.schema.Type;
import dev.opsmith.state.ReadListener;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches a formula as a tracer does: as an interceptor, which sees the formula's own calls, and as
 * a listener on each tensor that has a history. The operators that the formula calls may read what
 * they like, since each of them is recorded.
 */
final class InterceptingWatch {
  private static final Set<Type.Kind> REAL_NUMBERS = Set.of(Type.Kind.FLOAT, Type.Kind.SCALAR);

  private final IdentityHashMap<TensorState, @Nullable ReadListener> earlierListeners =
      new IdentityHashMap<>();

  /** True while the formula's own code runs. That may read elements on other threads too. */
  private volatile boolean isWatching;

  private volatile @Nullable String fault;

  private InterceptingWatch() {}

  /** Implements {@code FormulaWatch}. */
  @SuppressWarnings("try") // The scope is there to be closed.
  static @Nullable String run(List<Tensor> given, Runnable formula) {
    InterceptingWatch watch = new InterceptingWatch();
    try (Scope scope = InterceptorStack.current().install("the backward pass", watch::intercept)) {
      given.forEach(watch::listenTo);
      watch.isWatching = true;
      formula.run();
    } finally {
      watch.isWatching = false;
      watch.earlierListeners.forEach((state, listener) -> state.readListener = listener);
    }
    return watch.fault;
  }

  private @Nullable Object intercept(Call call) {
    isWatching = false;
    try {
      // A write through a view may give these a history later.
      call.tensors().stream().filter(each -> !History.hasHistory(each)).forEach(this::listenTo);
      Object result = call.proceed();
      List<Tensor> results = call.tensorsIn(result);
      if (call.tensors().stream().anyMatch(History::hasHistory)) {
        String name = call.operator().name();
        if (!GradientMode.isEnabled()) {
          fault = "calls " + name + " with gradients disabled";
        } else if (call.operator().schema().returns().stream()
            .anyMatch(each -> REAL_NUMBERS.contains(each.type().kind()))) {
          fault = "takes a number out of a tensor with " + name;
        } else if (results.stream().anyMatch(each -> isDetached(each, call))) {
          fault = "drops a history with " + name;
        }
      }
      results.forEach(this::listenTo);
      return result;
    } finally {
      isWatching = true;
    }
  }

  private static boolean isDetached(Tensor result, Call call) {
    return !History.hasHistory(result)
        && call.tensors().stream()
            .anyMatch(
                each ->
                    History.hasHistory(each)
                        && TensorAccess.state(each).storage == TensorAccess.state(result).storage);
  }

  private void listenTo(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    if (!earlierListeners.containsKey(state)) {
      ReadListener earlier = state.readListener;
      earlierListeners.put(state, earlier);
      state.readListener =
          new ReadListener() {
            @Override
            public void readsElements(String method) {
              if (isWatching && History.hasHistory(tensor)) {
                fault = "reads elements through " + method + "()";
              }
              if (earlier != null) {
                earlier.readsElements(method);
              }
            }

            @Override
            public void readsSize(int dim) {
              if (earlier != null) {
                earlier.readsSize(dim);
              }
            }
          };
    }
  }
}
