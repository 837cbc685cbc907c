package dev.opsmith;

import dev.opsmith.dispatch.InterceptorStack;
import org.jspecify.annotations.Nullable;

/**
 * A hook on every operator that a thread calls. For one class's calls alone, see
 * {@code @Intercept}.
 */
@FunctionalInterface
public interface Interceptor {
  /**
   * Returns the call's result, as a rule by way of {@link Call#proceed}. Operators that this method
   * calls itself are seen only by interceptors that were installed before it.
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
