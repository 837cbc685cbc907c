package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import dev.opsmith.dispatch.InterceptorStack.Installed;
import org.jspecify.annotations.Nullable;

/** Runs the interceptors that are installed on this thread, the latest first. */
record InstalledInterceptorStage(Stage next) implements Stage {
  @Override
  public Outcome run(OperatorCall call) {
    if (InterceptorStack.isEmpty()) {
      return next.run(call);
    }
    InterceptorStack stack = InterceptorStack.current();
    return runFrom(stack, stack.installed, call);
  }

  /** A decomposed call passes the interceptors by, and they see the calls inside it instead. */
  private Outcome runFrom(InterceptorStack stack, @Nullable Installed chain, OperatorCall call) {
    Installed before = stack.installed;
    Installed first = InterceptorStack.firstOpen(chain);
    try {
      if (first == null || call.isDecomposed()) {
        stack.installed = first;
        return next.run(call);
      }
      stack.installed = first.outer;
      Interception turn = new Turn(this, stack, first);
      return turn.finish(call, first.interceptor.apply(new InterceptedCall(call, turn)), false);
    } finally {
      stack.installed = InterceptorStack.firstOpen(before);
    }
  }

  private static final class Turn extends Interception {
    private final InstalledInterceptorStage stage;
    private final Installed installed;

    Turn(InstalledInterceptorStage stage, InterceptorStack stack, Installed installed) {
      super(stack);
      this.stage = stage;
      this.installed = installed;
    }

    @Override
    String name() {
      return installed.name;
    }

    @Override
    Outcome rest(InterceptorStack stack, OperatorCall call) {
      return stage.runFrom(stack, call.isDecomposed() ? installed : installed.outer, call);
    }
  }
}
