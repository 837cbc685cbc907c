package dev.opsmith.aten.products;

import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The shapes of batches of matrices, which lie in the last two dimensions. */
public final class BatchShapes {
  private BatchShapes() {}

  public static long[] batchOf(Tensor tensor) {
    return Arrays.copyOf(tensor.shape(), tensor.dim() - 2);
  }

  public static long[] withMatrix(long[] batch, long rows, long columns) {
    return LongStream.concat(LongStream.of(batch), LongStream.of(rows, columns)).toArray();
  }
}
