package dev.opsmith.dispatch;

import dev.opsmith.Cpu;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.DerivedFormula;
import dev.opsmith.gradient.Formulas;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.History;
import dev.opsmith.gradient.RecordedCall;
import java.util.List;

/** Records a call of which an argument has a gradient history. */
record GradientStage(Stage next) implements Stage {
  @Override
  public Outcome run(OperatorCall call) {
    if (call.isPlain() || EnclosingCall.hidesGradients()) {
      return next.run(call);
    }
    boolean isEnabled = GradientMode.isEnabled();
    if (isEnabled && call.tensors().stream().anyMatch(History::hasHistory)) {
      return runRecorded(call);
    }
    Outcome outcome = next.run(call);
    if (call.definition().returnsView()) {
      List<Tensor> views = call.definition().returns().tensors(outcome.result());
      History.shareWithViews(call.tensors(), views, isEnabled);
    }
    return outcome;
  }

  private Outcome runRecorded(OperatorCall call) {
    Formulas formulas = new Formulas(call, position -> DerivedFormula.of(call, position));
    // A formula could not read a tensor that has no storage, nor know what stands in for it.
    boolean canUseFormulas =
        formulas.areComplete()
            && call.tensors().stream().allMatch(Tensor::hasStorage)
            && !prefersBody(call);
    if (call.definition().isComposite() && !canUseFormulas) {
      if (!call.hasClassInterceptors()) {
        BackendChoice.of(call); // Refuses two backends, whatever the body does.
      }
      // The calls inside are recorded instead.
      return Outcome.of(KernelStage.runBody(call));
    }
    RecordedCall recorded = new RecordedCall(call, formulas);
    Outcome outcome = EnclosingCall.asOneStep(next, call);
    if (outcome.isAltered()) {
      formulas.refuse(
          "an interceptor changed a call inside it, so its formula no longer holds. Intercept this operator itself.");
    }
    return outcome.withResult(recorded.record(call, outcome.result()));
  }

  private static boolean prefersBody(OperatorCall call) {
    return call.definition().tags().has(Tag.OPTIONAL_FORMULA)
        && (call.isDecomposed() || !(BackendChoice.of(call) instanceof Cpu));
  }
}
