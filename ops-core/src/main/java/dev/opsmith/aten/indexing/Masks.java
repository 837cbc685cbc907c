package dev.opsmith.aten.indexing;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Outputs;

/** Finds and selects the elements of a mask without branching on them. */
final class Masks {
  private Masks() {}

  @Kernel(value = "aten::masked_select", backend = Cpu.class)
  static Tensor maskedSelect(Tensor self, Tensor mask) {
    long[] shape = IndexShapes.covered(self, mask);
    return select(self.expand(shape), mask.expand(shape));
  }

  /** Takes tensors of one shape. */
  static Tensor select(Tensor self, Tensor mask) {
    int[] places = placesOf(mask);
    Tensor flat =
        self.isContiguous() && self.storageOffset() == 0
            ? self
            : self.clone(MemoryFormat.CONTIGUOUS);
    Tensor result = Outputs.allocate(self.dtype(), places.length);
    Moves.gather(flat.storage(), 0, places, 0, places.length, result.storage(), 0, 1);
    return result;
  }

  /** Returns the numbers, in row-major order, of the elements that are not zero. */
  static int[] placesOf(Tensor mask) {
    Tensor flat = mask.to(DType.BOOL).contiguous();
    boolean[] truths = flat.storage().booleans();
    int offset = (int) flat.storageOffset();
    int[] places = new int[(int) flat.sum().getLong()];
    // A place is written over until its element turns out to be true.
    for (int i = 0, count = 0; count < places.length; i++) {
      places[count] = i;
      count += truths[offset + i] ? 1 : 0;
    }
    return places;
  }
}
