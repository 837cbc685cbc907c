package dev.opsmith;

import dev.opsmith.dispatch.ThreadState;

/** Switches the recording of gradients. */
public final class Gradients {
  private Gradients() {}

  /**
   * Stops recording on this thread: results have no history, and leaves may be changed in place.
   *
   * <pre>{@code
   * try (var scope = Gradients.disable()) {
   *   weights.sub_(weights.grad(), rate);
   * }
   * }</pre>
   */
  public static Scope disable() {
    return ThreadState.current().disableGradients();
  }
}
