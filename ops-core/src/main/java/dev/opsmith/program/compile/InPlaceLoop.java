package dev.opsmith.program.compile;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.loop.ElementLoop;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.OfferedEpilogue;
import org.jspecify.annotations.Nullable;

/**
 * Runs a fused expression over stretches of one storage, in place. Each other operand either lies
 * in its storage in the same order, or repeats along it, as a bias does.
 */
final class InPlaceLoop implements OfferedEpilogue.Loop {
  /** Shorter rows would leave the vector loop nothing to do. */
  private static final int SHORTEST_PERIOD = 16;

  private final ElementLoop loop;
  private final Object[] arrays;
  private final int[] origins;
  private final int[] offsets;

  /** After how many elements each operand repeats, and the shortest of those. */
  private final int[] periods;

  private final int shortest;

  /** Takes null for the operand that is the storage itself. */
  InPlaceLoop(ElementLoop loop, Storage storage, @Nullable Tensor[] operands) {
    this.loop = loop;
    this.arrays = new Object[operands.length + 1];
    this.origins = new int[arrays.length];
    this.offsets = new int[arrays.length];
    this.periods = new int[arrays.length];
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < arrays.length; i++) {
      Tensor operand = i == 0 ? null : operands[i - 1];
      arrays[i] = (operand == null ? storage : operand.storage()).array();
      origins[i] = operand == null ? 0 : (int) operand.storageOffset();
      periods[i] = (int) (operand == null ? storage.size() : Elements.span(operand));
      least = Math.min(least, periods[i]);
    }
    this.shortest = least;
  }

  /** Returns whether an operand can be read in this way, for a dense result. */
  static boolean takes(TensorType operand, TensorType result) {
    long[] strides = operand.broadcastTo(result.shape()).strides();
    long period = Shapes.span(operand.shape(), operand.strides());
    for (int dim = 0; dim < strides.length; dim++) {
      long wanted = result.strides()[dim];
      if (result.shape()[dim] > 1 && strides[dim] != (wanted < period ? wanted : 0)) {
        return false;
      }
    }
    return period >= Math.min(SHORTEST_PERIOD, result.count());
  }

  @Override
  public void run(int from, int to) {
    for (int at = from, length; at < to; at += length) {
      length = Math.min(to - at, shortest - at % shortest);
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] = origins[i] + (at < periods[i] ? at : at % periods[i]);
      }
      loop.run(arrays, offsets, 0, length);
    }
  }
}
