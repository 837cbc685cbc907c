package dev.opsmith.dispatch;

import dev.opsmith.Interceptor;
import dev.opsmith.Scope;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** What interceptors and gradient scopes have set up on one thread. */
public final class ThreadState {
  /**
   * A thread that held its state would hold Opsmith's class loader for as long as it lives. Between
   * calls, a state with no open scope is as good as new.
   */
  private static final ThreadLocal<WeakReference<ThreadState>> CURRENT = new ThreadLocal<>();

  /** Holds the state while it has open scopes. */
  private static final ThreadLocal<@Nullable ThreadState> IN_USE = new ThreadLocal<>();

  /**
   * The open interceptor scopes of all threads. It is read without a lock: whatever value a thread
   * sees counts its own scopes, and only those matter to it.
   */
  private static int scopes;

  /** The innermost installed interceptor that a new call would reach. */
  @Nullable Installed installed;

  /** The classes' interceptors that are running, and so do not see new calls. */
  @Nullable Running running;

  /** Counts the calls whose result a class's interceptor has chosen. */
  int answers;

  /**
   * Counts the calls of which an interceptor has changed an argument or the result, class aside.
   */
  int alterations;

  /** How many kernels, or operators that are recorded as a whole, are running. */
  int kernels;

  private int gradientScopes;
  private int openScopes;
  private int draws;

  private ThreadState() {}

  record Running(Contribution method, @Nullable Running outer) {}

  public static ThreadState current() {
    WeakReference<ThreadState> known = CURRENT.get();
    ThreadState state = known == null ? null : known.get();
    return state == null ? start() : state;
  }

  /** Tells a trace on this thread that the running call's result is random. */
  public static void noteDraw() {
    if (scopes != 0) {
      current().draws++;
    }
  }

  /** Counts the uses of any generator while an interceptor is installed. */
  public int draws() {
    return draws;
  }

  public static boolean hasNoInterceptor() {
    return scopes == 0 || current().installed == null;
  }

  public Scope install(Interceptor interceptor) {
    Installed scope = new Installed(interceptor, installed);
    installed = scope;
    count(1);
    return scope;
  }

  public Scope disableGradients() {
    gradientScopes++;
    return new OwnScope() {
      @Override
      void undo() {
        gradientScopes--;
      }
    };
  }

  public boolean recordsGradients() {
    return gradientScopes == 0;
  }

  boolean isRunning(Contribution method) {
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
    while (first != null && first.isClosed) {
      first = first.outer;
    }
    return first;
  }

  private static ThreadState start() {
    ThreadState state = new ThreadState();
    CURRENT.set(new WeakReference<>(state));
    return state;
  }

  private static synchronized void count(int change) {
    scopes += change;
  }

  private abstract class OwnScope implements Scope {
    boolean isClosed;

    OwnScope() {
      if (openScopes++ == 0) {
        IN_USE.set(ThreadState.this);
      }
    }

    abstract void undo();

    @Override
    public final void close() {
      if (current() != ThreadState.this) {
        throw new IllegalStateException("a scope must be closed on the thread that opened it");
      }
      if (!isClosed) {
        isClosed = true;
        undo();
        if (--openScopes == 0) {
          IN_USE.remove();
        }
      }
    }
  }

  final class Installed extends OwnScope {
    final Interceptor interceptor;
    final @Nullable Installed outer;

    private Installed(Interceptor interceptor, @Nullable Installed outer) {
      this.interceptor = interceptor;
      this.outer = outer;
    }

    @Override
    void undo() {
      installed = firstOpen(installed);
      count(-1);
    }
  }
}
