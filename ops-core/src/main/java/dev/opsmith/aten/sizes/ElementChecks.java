package dev.opsmith.aten.sizes;

import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/** Checks that a composite makes on the elements of its arguments. */
public final class ElementChecks {
  private ElementChecks() {}

  /** Refuses the call unless every element is true. A tensor on the Meta device passes. */
  public static void require(Tensor holds, String fault, @Nullable Object... values) {
    if (!holds.device().equals(Device.META)) {
      Arguments.check(holds.all().item().booleanValue(), fault, values);
    }
  }
}
