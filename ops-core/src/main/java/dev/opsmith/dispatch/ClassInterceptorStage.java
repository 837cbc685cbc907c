package dev.opsmith.dispatch;

import dev.opsmith.call.ArgumentClasses;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.InterceptorMethods;
import java.util.List;

/**
 * Runs the {@code @Intercept} methods of the arguments' classes. A composite that none of them
 * answers is decomposed, so that they see the calls inside.
 */
record ClassInterceptorStage(Stage next) implements Stage {
  private static final List<String> PARAMETERS = List.of("call");

  @Override
  public Outcome run(OperatorCall call) {
    return call.hasClassInterceptors()
        ? runFrom(InterceptorStack.current(), interceptorsOf(call), 0, call)
        : next.run(call);
  }

  private Outcome runFrom(
      InterceptorStack stack, List<ExtensionMethod> chain, int from, OperatorCall call) {
    int position = from;
    while (position < chain.size() && stack.isRunning(chain.get(position))) {
      position++;
    }
    if (position == chain.size() || call.isDecomposed()) {
      boolean decomposes = call.definition().isComposite() && call.hasClassInterceptors();
      return next.run(decomposes ? call.decomposed() : call);
    }
    ExtensionMethod method = chain.get(position);
    Interception turn = new Turn(this, stack, chain, position);
    stack.running = new InterceptorStack.Running(method, turn.running);
    try {
      Object[] arguments = {new InterceptedCall(call, turn)};
      return turn.finish(call, method.invoke(call.name(), PARAMETERS, arguments), true);
    } finally {
      stack.running = turn.running;
    }
  }

  private static List<ExtensionMethod> interceptorsOf(OperatorCall call) {
    ArgumentClasses classes = call.classes();
    return classes == null ? List.of() : classes.interceptors();
  }

  private static final class Turn extends Interception {
    private final ClassInterceptorStage stage;
    private final List<ExtensionMethod> chain;
    private final int position;

    Turn(
        ClassInterceptorStage stage,
        InterceptorStack stack,
        List<ExtensionMethod> chain,
        int position) {
      super(stack);
      this.stage = stage;
      this.chain = chain;
      this.position = position;
    }

    @Override
    String name() {
      return chain.get(position).method();
    }

    @Override
    Outcome rest(InterceptorStack stack, OperatorCall call) {
      // The interceptor may have put in an argument of another class.
      List<ExtensionMethod> longer =
          InterceptorMethods.merge(chain, position + 1, interceptorsOf(call));
      return stage.runFrom(stack, longer, position + 1, call);
    }
  }
}
