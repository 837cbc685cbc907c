package dev.opsmith;

import dev.opsmith.dispatch.InterceptorStack;
import org.jspecify.annotations.Nullable;

/**
 * Code that runs around every operator call on a thread, and can observe, change or replace the
 * call. To intercept only the calls on one subclass of {@link Tensor}, use {@code @Intercept}
 * instead.
 */
@FunctionalInterface
public interface Interceptor {
  /**
   * Handles a call and returns its result, usually by calling {@link Call#proceed}. If this method
   * calls operators itself, only the interceptors that were installed before this one see those
   * calls.
   */
  @Nullable Object intercept(Call call);

  /**
   * Installs an interceptor on this thread until the scope is closed. The one installed last runs
   * first.
   *
   * <pre>{@code
   * try (var scope = Interceptor.install(call -> call.proceed())) { ... }
   * }</pre>
   */
  static Scope install(Interceptor interceptor) {
    return InterceptorStack.current()
        .install(interceptor.getClass().getName(), interceptor::intercept);
  }
}
