package dev.opsmith.dispatch;

import dev.opsmith.call.OperatorCall;

/** One step of the route. It does its part of a call, and as a rule has the next do the rest. */
interface Stage {
  Outcome run(OperatorCall call);
}
