package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import dev.opsmith.state.Tensors;
import org.jspecify.annotations.Nullable;

/**
 * One interceptor's turn at one call. It keeps what the rest of the route gave that interceptor.
 */
abstract class Interception {
  /** The classes' interceptors that were running when the call was made. */
  final InterceptorStack.@Nullable Running running;

  private @Nullable Object passed;
  private boolean hasProceeded;
  private boolean isAnswered;
  private boolean isAltered;

  Interception(InterceptorStack stack) {
    this.running = stack.running;
  }

  /** Returns what messages call the interceptor. */
  abstract String name();

  /** Runs the rest of the route. */
  abstract Outcome rest(InterceptorStack stack, OperatorCall call);

  /**
   * Does {@link #rest} for the interceptor.
   *
   * @param isChanged whether it has changed an argument, other than in its class
   */
  final @Nullable Object proceed(OperatorCall call, boolean isChanged) {
    InterceptorStack stack = InterceptorStack.current();
    InterceptorStack.Running before = stack.running;
    stack.running = running;
    try {
      Outcome outcome = rest(stack, call);
      passed = outcome.result();
      hasProceeded = true;
      isAnswered |= outcome.isAnswered();
      isAltered |= outcome.isAltered() || isChanged;
      return passed;
    } finally {
      stack.running = before;
    }
  }

  /** Checks what the interceptor returned, and compares it with what it was given. */
  final Outcome finish(OperatorCall call, @Nullable Object result, boolean isOfClass) {
    if (result != null && result == passed) {
      return new Outcome(result, isAnswered, isAltered);
    }
    return new Outcome(
        InterceptorResults.check(call.definition(), result, name()),
        isAnswered || (isOfClass && result != passed),
        isAltered || !hasProceeded || !Tensors.areAlike(result, passed));
  }
}
