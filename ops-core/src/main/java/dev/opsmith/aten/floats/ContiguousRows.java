package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Parallel;

/** The rows of a contiguous float32 tensor, which is what the fast kernels take. */
public final class ContiguousRows {
  private static final double NANOS_PER_ELEMENT = 0.5;

  private ContiguousRows() {}

  public interface Body {
    /** Takes the row's number, and where it starts in the tensor's array. */
    void accept(FloatLoops loops, int row, int at);
  }

  public static boolean suit(Tensor tensor) {
    return tensor.dtype() == DType.FLOAT32 && tensor.numel() > 0 && tensor.isContiguous();
  }

  public static void forEach(Tensor tensor, int length, Body body) {
    int offset = (int) tensor.storageOffset();
    Parallel.forEach(
        (int) (tensor.numel() / length),
        NANOS_PER_ELEMENT * length,
        (from, to) -> {
          FloatLoops loops = new FloatLoops();
          for (int row = from; row < to; row++) {
            body.accept(loops, row, offset + row * length);
          }
        });
  }
}
