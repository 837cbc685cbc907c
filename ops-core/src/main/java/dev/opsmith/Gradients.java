package dev.opsmith;

import dev.opsmith.dispatch.ThreadState;
import dev.opsmith.gradient.Lineage;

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

  /** Cuts a view that has just been made off from any history, past or to come, and returns it. */
  public static Tensor cut(Tensor view) {
    Lineage.cut(view);
    return view;
  }
}
