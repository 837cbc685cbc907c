package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import org.jspecify.annotations.Nullable;

/** The one route of every call that is not a stub's direct call of its kernel. */
final class Dispatcher {

  private static final Stage KERNEL = new KernelStage();

  /** The stages are records, whose fields the JIT trusts, so it compiles the route as one piece. */
  private static final Stage ROUTE =
      new InstalledInterceptorStage(
          new ClassInterceptorStage(new SubclassStage(new ShapeStage(new GradientStage(KERNEL)))));

  private Dispatcher() {}

  static @Nullable Object dispatch(OperatorCall call) {
    Outcome outcome = ROUTE.run(call);
    EnclosingCall.report(outcome);
    return outcome.result();
  }

  /**
   * Does the same for a call whose shapes have been checked. A plain one that nothing could
   * intercept goes straight to its kernel.
   */
  static @Nullable Object dispatchChecked(OperatorCall call) {
    return InterceptorStack.isEmpty() && call.isPlain() && call.classes() == null
        ? KERNEL.run(call).result()
        : dispatch(call);
  }
}
