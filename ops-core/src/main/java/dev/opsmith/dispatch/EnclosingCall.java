package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.OperatorDefinition;
import org.jspecify.annotations.Nullable;

/**
 * A call that is running on this thread, and has to know about the calls inside it. Those come
 * through stubs, which pass nothing but their arguments, so they find it on the thread.
 */
final class EnclosingCall {
  private static final ThreadLocal<@Nullable EnclosingCall> INNERMOST = new ThreadLocal<>();

  private final @Nullable EnclosingCall outer;
  private final OperatorDefinition operator;
  private final boolean isKernel;
  private final boolean hidesGradients;
  private boolean isAnswered;
  private boolean isAltered;

  private EnclosingCall(
      @Nullable EnclosingCall outer,
      OperatorDefinition operator,
      boolean isKernel,
      boolean hidesGradients) {
    this.isKernel = isKernel;
    this.outer = outer;
    this.operator = operator;
    this.hidesGradients = hidesGradients;
  }

  /** Runs a stage, and adds to its outcome what interceptors did to the calls inside. */
  static Outcome observe(Stage stage, OperatorCall call) {
    return run(stage, call, /* isKernel= */ false, hidesGradients());
  }

  /** Does the same, and keeps the calls inside from being recorded for gradients. */
  static Outcome asOneStep(Stage stage, OperatorCall call) {
    return run(stage, call, /* isKernel= */ false, /* hidesGradients= */ true);
  }

  /** Does the same for the last stage, which finds a kernel and runs it. */
  static Outcome asKernel(Stage stage, OperatorCall call) {
    return run(stage, call, /* isKernel= */ true, /* hidesGradients= */ true);
  }

  /** Returns whether a new call would be inside a kernel, or an operator recorded as one step. */
  static boolean hidesGradients() {
    EnclosingCall innermost = INNERMOST.get();
    return innermost != null && innermost.hidesGradients;
  }

  /** Returns whether the kernel of an operator is running around the innermost call. */
  static boolean isInside(OperatorDefinition operator) {
    EnclosingCall each = INNERMOST.get();

    while (each != null && (each = each.outer) != null) {
      if (each.isKernel && each.operator.name().equals(operator.name())) {
        return true;
      }
    }
    return false;
  }

  /** Tells the enclosing call, if there is one, how a call inside it ended. */
  static void report(Outcome inner) {
    EnclosingCall innermost = inner.isAnswered() || inner.isAltered() ? INNERMOST.get() : null;
    if (innermost != null) {
      innermost.isAnswered |= inner.isAnswered();
      innermost.isAltered |= inner.isAltered();
    }
  }

  private static Outcome run(
      Stage stage, OperatorCall call, boolean isKernel, boolean hidesGradients) {
    EnclosingCall outer = INNERMOST.get();
    EnclosingCall own = new EnclosingCall(outer, call.definition(), isKernel, hidesGradients);
    INNERMOST.set(own);
    try {
      Outcome outcome = stage.run(call);
      return new Outcome(
          outcome.result(),
          outcome.isAnswered() || own.isAnswered,
          outcome.isAltered() || own.isAltered);
    } finally {
      INNERMOST.set(outer);
    }
  }
}
