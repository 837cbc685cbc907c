package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.call.ArgumentClasses;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes subclasses of {@code Tensor} off the arguments, and puts them on the results. */
record SubclassStage(Stage next) implements Stage {
  @Override
  public Outcome run(OperatorCall call) {
    ArgumentClasses classes = call.classes();
    if (classes == null) {
      return next.run(call);
    }
    if (!call.isDecomposed()) {
      Tensor prototype = classes.prototype();
      Outcome outcome = next.run(call.withoutClasses());
      return outcome.withResult(restore(call, prototype, outcome.result()));
    }
    // The classes are judged afterwards: an interceptor may yet answer for ones that are unrelated.
    Outcome outcome = EnclosingCall.observe(next, call.withPlainIndices());
    return outcome.isAnswered()
        ? outcome
        : outcome.withResult(restore(call, classes.prototype(), outcome.result()));
  }

  /** Hands back the very objects that were written to, and offers the prototype every other. */
  private static @Nullable Object restore(
      OperatorCall call, @Nullable Tensor prototype, @Nullable Object result) {
    if (result instanceof Tensor tensor) {
      return restoreTensor(call, prototype, tensor);
    }
    OperatorDefinition operator = call.definition();
    for (int i : operator.positions().written()) {
      if (result instanceof List
          && call.arguments()[i] instanceof List
          && operator.schema().returns().get(0).type().isMutable()) {
        return call.arguments()[i];
      }
    }
    return operator.returns().map(result, tensor -> restoreTensor(call, prototype, tensor));
  }

  private static Tensor restoreTensor(
      OperatorCall call, @Nullable Tensor prototype, Tensor result) {
    List<Tensor> targets = call.targets();
    for (int i = 0; i < targets.size(); i++) {
      if (Tensors.areAlike(targets.get(i), result)) {
        return targets.get(i);
      }
    }
    if (!result.hasStorage()) {
      return result;
    }
    if (prototype == null) {
      return result.plain();
    }
    Tensor adopted = TensorAccess.adopt(prototype, result.plain(), new InterceptedCall(call, null));
    if (adopted == null) {
      throw new IllegalStateException(
          "%s.adopt returned null for %s; to decline, return the result"
              .formatted(prototype.getClass().getName(), call.name()));
    }
    return adopted;
  }
}
