package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.SparseCpu;
import dev.opsmith.Tensor;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.Backends;
import dev.opsmith.refusal.Refusals;

/** Chooses the backend of a call. */
final class BackendChoice {
  private BackendChoice() {}

  /** The tensors' backend; a number has none. Without tensors, the device and the layout choose. */
  static Backend of(OperatorCall call) {
    Backend chosen = null;
    for (Tensor tensor : call.tensors()) {
      Backend own = tensor.storage().backend();
      if (!tensor.isNumber() || !(own instanceof Cpu)) {
        chosen = chosen == null ? own : merge(call, chosen, own);
      }
    }
    if (chosen != null) {
      return chosen;
    }
    Device device = Device.CPU;
    Layout layout = Layout.STRIDED;
    for (int i : call.definition().positions().selectors()) {
      device = call.arguments()[i] instanceof Device given ? given : device;
      layout = call.arguments()[i] instanceof Layout given ? given : layout;
    }
    return Backends.of(call.name(), device, layout);
  }

  private static Backend merge(OperatorCall call, Backend first, Backend second) {
    if (first.getClass() == second.getClass()
        || (first instanceof SparseCpu && second instanceof Cpu)) {
      return first;
    }
    if (first instanceof Cpu && second instanceof SparseCpu) {
      return second;
    }
    throw Refusals.of(
        "%s: got tensors of two backends, %s on %s and %s on %s; move one with to(device)"
            .formatted(
                call.name(),
                first.getClass().getSimpleName(),
                first.device(),
                second.getClass().getSimpleName(),
                second.device()));
  }
}
