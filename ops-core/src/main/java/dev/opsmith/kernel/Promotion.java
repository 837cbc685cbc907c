package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.List;

/** PyTorch's rules for the dtype of a result. */
public final class Promotion {
  private Promotion() {}

  /**
   * Returns the dtype that some tensors are computed in. The highest kind wins: floating over
   * integer over bool. Within it, tensors with dimensions decide; failing those, tensors without;
   * failing those, numbers, whose floating dtype is float32.
   */
  public static DType of(List<Tensor> tensors) {
    DType result = DType.BOOL;
    int best = -1;
    for (Tensor tensor : tensors) {
      boolean isNumber = tensor.isNumber();
      DType dtype = isNumber && tensor.dtype().isFloatingPoint() ? DType.FLOAT32 : tensor.dtype();
      int standing = isNumber ? 0 : tensor.dim() == 0 ? 1 : 2;
      int rank =
          (kind(dtype) * 3 + standing) * 2
              + (dtype == DType.INT64 || dtype == DType.FLOAT64 ? 1 : 0);
      if (rank > best) {
        best = rank;
        result = dtype;
      }
    }
    return result;
  }

  /** Returns whether a result may be stored in a tensor of another dtype: one of no lower kind. */
  public static boolean canStore(DType result, DType target) {
    return kind(target) >= kind(result);
  }

  private static int kind(DType dtype) {
    return dtype.isFloatingPoint() ? 2 : dtype == DType.BOOL ? 0 : 1;
  }
}
