package dev.opsmith.program.compile;

import dev.opsmith.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Hears of the steps that programs run on a thread. Unlike an interceptor, it does not change which
 * steps those are.
 */
public abstract class RunObserver {
  private static final ThreadLocal<@Nullable RunObserver> CURRENT = new ThreadLocal<>();

  /**
   * Takes note of a finished step.
   *
   * @param module the name of the PyTorch module that it belongs to, or else empty
   * @param work the operators that it calls or stands for
   * @param types the dtypes and shapes of its results
   * @param remark the pattern that it replaced, or that it ran as written; or else empty
   */
  protected abstract void ran(String module, String work, String types, String remark, long nanos);

  /** Takes a sentence about the steps that follow, such as how much memory they have. */
  protected abstract void note(String sentence);

  /** Observes this thread until the scope is closed. */
  public final Scope install() {
    RunObserver before = CURRENT.get();
    CURRENT.set(this);
    return () -> CURRENT.set(before);
  }

  static @Nullable RunObserver current() {
    return CURRENT.get();
  }
}
