package dev.opsmith.dispatch;

import dev.opsmith.Call;
import dev.opsmith.Scope;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.state.ThreadScope;
import java.lang.ref.WeakReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The interceptors that are installed or running on one thread. */
public final class InterceptorStack {
  /**
   * A thread that held its stack would hold Opsmith's class loader for as long as it lives. Between
   * calls, a stack with no open scope is as good as new.
   */
  private static final ThreadLocal<WeakReference<InterceptorStack>> CURRENT = new ThreadLocal<>();

  /** Holds the stack while it has open scopes. */
  private static final ThreadLocal<@Nullable InterceptorStack> IN_USE = new ThreadLocal<>();

  /**
   * The open scopes of all threads. It is read without a lock: whatever value a thread sees counts
   * its own scopes, and only those matter to it.
   */
  private static int allScopes;

  /** The innermost installed interceptor that a new call would reach. */
  @Nullable Installed installed;

  /** The classes' interceptors that are running, and so do not see new calls. */
  @Nullable Running running;

  private int ownScopes;

  private InterceptorStack() {}

  record Running(ExtensionMethod method, @Nullable Running outer) {}

  public static InterceptorStack current() {
    WeakReference<InterceptorStack> known = CURRENT.get();
    InterceptorStack stack = known == null ? null : known.get();
    return stack == null ? start() : stack;
  }

  /** Returns whether a new call on this thread would reach no installed interceptor. */
  public static boolean isEmpty() {
    return allScopes == 0 || current().installed == null;
  }

  /** Installs an interceptor, which messages call by this name. */
  public Scope install(String name, Function<Call, @Nullable Object> interceptor) {
    Installed scope = new Installed(name, interceptor, installed);
    installed = scope;
    countScopes(1);
    return scope;
  }

  boolean isRunning(ExtensionMethod method) {
    for (Running each = running; each != null; each = each.outer()) {
      if (each.method().equals(method)) {
        return true;
      }
    }
    return false;
  }

  /** Scopes may be closed in any order, so a chain can have closed ones in it. */
  static @Nullable Installed firstOpen(@Nullable Installed chain) {
    Installed first = chain;
    while (first != null && first.isClosed()) {
      first = first.outer;
    }
    return first;
  }

  private static InterceptorStack start() {
    InterceptorStack stack = new InterceptorStack();
    CURRENT.set(new WeakReference<>(stack));
    return stack;
  }

  private void countScopes(int change) {
    ownScopes += change;
    IN_USE.set(ownScopes == 0 ? null : this);
    countAllScopes(change);
  }

  private static synchronized void countAllScopes(int change) {
    allScopes += change;
  }

  final class Installed extends ThreadScope {
    final String name;
    final Function<Call, @Nullable Object> interceptor;
    final @Nullable Installed outer;

    private Installed(
        String name, Function<Call, @Nullable Object> interceptor, @Nullable Installed outer) {
      this.name = name;
      this.interceptor = interceptor;
      this.outer = outer;
    }

    @Override
    protected void undo() {
      installed = firstOpen(installed);
      countScopes(-1);
    }
  }
}
