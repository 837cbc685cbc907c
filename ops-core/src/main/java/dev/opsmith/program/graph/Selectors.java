package dev.opsmith.program.graph;

import dev.opsmith.Device;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads the arguments by which a call chooses a device. */
public final class Selectors {
  private Selectors() {}

  /**
   * Returns whether an argument names the CPU, or is the missing device of an operator that takes
   * no tensor.
   */
  public static boolean meansCpu(Schema schema, int position, @Nullable Object value) {
    return value == null
        ? schema.arguments().get(position).type().kind() == Type.Kind.DEVICE
            && schema.arguments().stream().noneMatch(each -> each.type().kind() == Type.Kind.TENSOR)
        : value.equals(Device.CPU);
  }
}
