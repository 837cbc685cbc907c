package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;

/**
 * The rows of a contiguous float32 tensor, or those of a half one as float32: what the fast kernels
 * take.
 */
public final class ContiguousRows {
  private static final double NANOS_PER_ELEMENT = 0.5;

  /** A row of halves goes through two buffers of its length, which this bounds. */
  private static final int LONGEST_OF_HALVES = 1 << 18;

  private ContiguousRows() {}

  public interface Body {
    /** Takes the row's number, and the array and the place of that row and of its result. */
    void accept(FloatLoops loops, int row, float[] x, int at, float[] out, int outAt);
  }

  public static boolean suit(Tensor tensor, long length) {
    return (tensor.dtype() == DType.FLOAT32
            || (Precision.isHalf(tensor) && length <= LONGEST_OF_HALVES))
        && tensor.numel() > 0
        && tensor.isContiguous();
  }

  /** Fills a new row-major result of the tensor's dtype, which has as many rows, and returns it. */
  public static Tensor map(Tensor tensor, int length, Tensor result, Body body) {
    int offset = (int) tensor.storageOffset();
    int rows = (int) (tensor.numel() / length);
    int resultLength = (int) (result.numel() / rows);
    Storage source = tensor.storage();
    Storage target = result.storage();
    boolean isHalf = Precision.isHalf(tensor);
    Parallel.forEachWithScratch(
        rows,
        NANOS_PER_ELEMENT * length,
        () -> {
          FloatLoops loops = new FloatLoops();
          Storage x = isHalf ? Storage.wrap(DType.FLOAT32, new float[length]) : source;
          Storage out = isHalf ? Storage.wrap(DType.FLOAT32, new float[resultLength]) : target;
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              if (isHalf) {
                Elements.copy(source, offset + row * length, 1, x, 0, 1, length);
                body.accept(loops, row, x.floats(), 0, out.floats(), 0);
                Elements.copy(out, 0, 1, target, row * resultLength, 1, resultLength);
              } else {
                body.accept(
                    loops,
                    row,
                    x.floats(),
                    offset + row * length,
                    out.floats(),
                    row * resultLength);
              }
            }
          };
        });
    return result;
  }
}
