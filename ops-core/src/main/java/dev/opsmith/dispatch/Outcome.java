package dev.opsmith.dispatch;

import org.jspecify.annotations.Nullable;

/**
 * What a stage returns: the call's result, and what interceptors did on the way to it, be that to
 * this call or to one inside it.
 *
 * @param isAnswered whether a class's interceptor chose a result, and with it that result's class
 * @param isAltered whether an interceptor changed an argument or a result, other than in its class
 */
record Outcome(@Nullable Object result, boolean isAnswered, boolean isAltered) {
  static Outcome of(@Nullable Object result) {
    return new Outcome(result, false, false);
  }

  Outcome withResult(@Nullable Object other) {
    return new Outcome(other, isAnswered, isAltered);
  }
}
