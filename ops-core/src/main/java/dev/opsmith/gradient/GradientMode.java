package dev.opsmith.gradient;

import dev.opsmith.Scope;
import dev.opsmith.state.ThreadScope;

/** Whether this thread records gradients. */
public final class GradientMode {
  /**
   * The number of open scopes. A class of ours here would keep our loader as long as the thread.
   */
  private static final ThreadLocal<int[]> DISABLED = ThreadLocal.withInitial(() -> new int[1]);

  private GradientMode() {}

  public static boolean isEnabled() {
    return DISABLED.get()[0] == 0;
  }

  public static Scope disable() {
    int[] scopes = DISABLED.get();
    scopes[0]++;
    return new ThreadScope() {
      @Override
      protected void undo() {
        scopes[0]--;
      }
    };
  }
}
