package dev.opsmith.dispatch;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.Arrays;

/** The positions of the arguments that the dispatcher has to look at, worked out once. */
final class Roles {
  private int[] tensors = {};
  private int[] mutable = {};
  private int[] selectors = {};

  Roles(Schema schema) {
    for (int i = 0; i < schema.arguments().size(); i++) {
      Argument argument = schema.arguments().get(i);
      Type.Kind kind = argument.type().kind();
      if (kind == Type.Kind.TENSOR) {
        tensors = with(tensors, i);
      }
      if (argument.type().isMutable()) {
        mutable = with(mutable, i);
      }
      if ((kind == Type.Kind.DEVICE && argument.name().equals("device"))
          || (kind == Type.Kind.LAYOUT && argument.name().equals("layout"))) {
        selectors = with(selectors, i);
      }
    }
  }

  /** Tensors, and lists of them. */
  int[] tensors() {
    return tensors;
  }

  int[] mutable() {
    return mutable;
  }

  /** The device and the layout, which choose a backend. */
  int[] selectors() {
    return selectors;
  }

  private static int[] with(int[] positions, int position) {
    int[] longer = Arrays.copyOf(positions, positions.length + 1);
    longer[positions.length] = position;
    return longer;
  }
}
