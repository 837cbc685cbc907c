package dev.opsmith.dispatch;

import dev.opsmith.declaration.Forms;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;

/** The positions of the arguments that the dispatcher has to look at, worked out once. */
public final class Roles {
  /** Arguments of these names say where to look, and have no say in the class of the result. */
  private static final Set<String> INDEX_NAMES =
      Set.of("index", "indices", "mask", "attn_mask", "condition");

  private int[] tensors = {};
  private int[] data = {};
  private int[] mutable = {};
  private int[] selectors = {};
  private boolean returnsView;
  private final boolean hasOnlyData;

  Roles(Schema schema) {
    for (int i = 0; i < schema.arguments().size(); i++) {
      Argument argument = schema.arguments().get(i);
      if (argument.type().kind() == Type.Kind.TENSOR) {
        tensors = with(tensors, i);
        data = INDEX_NAMES.contains(argument.name()) ? data : with(data, i);
        mutable = argument.type().isMutable() ? with(mutable, i) : mutable;
      } else if (Forms.choosesBackend(argument)) {
        selectors = with(selectors, i);
      }
    }
    // An operator on nothing but a mask works on it as data.
    data = data.length == 0 ? tensors : data;
    hasOnlyData =
        data.length == tensors.length
            && selectors.length == 0
            && IntStream.of(tensors).noneMatch(i -> schema.arguments().get(i).type().isList());
    for (Return value : schema.returns()) {
      returnsView |= value.type().alias().isPresent() && !value.type().isMutable();
    }
  }

  /** Tensors, and lists of them. */
  public int[] tensors() {
    return tensors;
  }

  /** The tensors that are no index. */
  int[] data() {
    return data;
  }

  public int[] mutable() {
    return mutable;
  }

  /** The device and the layout, which choose a backend. */
  int[] selectors() {
    return selectors;
  }

  /** Whether there is no index, no list of tensors, and nothing that chooses a backend. */
  boolean hasOnlyData() {
    return hasOnlyData;
  }

  public boolean returnsView() {
    return returnsView;
  }

  private static int[] with(int[] positions, int position) {
    int[] longer = Arrays.copyOf(positions, positions.length + 1);
    longer[positions.length] = position;
    return longer;
  }
}
