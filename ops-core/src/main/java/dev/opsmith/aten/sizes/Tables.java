package dev.opsmith.aten.sizes;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Tables of positions that a composite works out in Java, and then moves to its device. */
public final class Tables {
  private Tables() {}

  /**
   * Returns an int64 tensor on the CPU, whose elements in row-major order are a function's values.
   * A table for the Meta device is made there instead, since it may be of any size.
   */
  public static Tensor of(Device destination, IntToLongFunction element, long... shape) {
    if (destination.equals(Device.META)) {
      return Outputs.allocateOn(Device.META, DType.INT64, shape);
    }
    Tensor table = Outputs.allocate(DType.INT64, shape);
    Arrays.setAll(table.storage().longs(), element);
    return table;
  }
}
