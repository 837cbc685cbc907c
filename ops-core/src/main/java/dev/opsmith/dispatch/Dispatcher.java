package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import org.jspecify.annotations.Nullable;

/** The one route of every call that is not a stub's direct call of its kernel. */
final class Dispatcher {
  /** The stages are records, whose fields the JIT trusts, so it compiles the route as one piece. */
  private static final Stage ROUTE =
      new InstalledInterceptorStage(
          new ClassInterceptorStage(
              new SubclassStage(new ShapeStage(new GradientStage(new KernelStage())))));

  private Dispatcher() {}

  static @Nullable Object dispatch(OperatorCall call) {
    Outcome outcome = ROUTE.run(call);
    EnclosingCall.report(outcome);
    return outcome.result();
  }
}
