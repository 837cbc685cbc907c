package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.CallShapes;

/** Holds the arguments to the shapes that their operator declares. */
record ShapeStage(Stage next) implements Stage {
  @Override
  public Outcome run(OperatorCall call) {
    if (!call.definition().shapes().isEmpty()) {
      CallShapes.check(call.definition(), call.arguments());
    }
    return next.run(call);
  }
}
