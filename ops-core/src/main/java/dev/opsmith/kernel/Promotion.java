package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.List;

/** PyTorch's rules for the dtype of a result. */
public final class Promotion {
  private Promotion() {}

  /**
   * Returns the dtype of the result of an operation on these tensors.
   *
   * <p>The result has the highest kind of dtype among them, in the order bool, integer,
   * floating-point and complex. Within that kind, the tensors that have dimensions determine the
   * width. If there are none, the tensors without dimensions do. If there are none of those either,
   * the bare numbers do, and a floating-point number counts as float32.
   */
  public static DType of(List<Tensor> tensors) {
    DType withDimensions = DType.BOOL;
    DType without = DType.BOOL;
    DType numbers = DType.BOOL;
    for (Tensor tensor : tensors) {
      DType dtype = tensor.dtype();
      if (tensor.isNumber()) {
        numbers = numbers.promote(dtype.isFloatingPoint() ? DType.FLOAT32 : dtype);
      } else if (tensor.dim() == 0) {
        without = without.promote(dtype);
      } else {
        withDimensions = withDimensions.promote(dtype);
      }
    }
    return prefer(withDimensions, prefer(without, numbers));
  }

  private static DType prefer(DType deciding, DType other) {
    if (kind(other) <= kind(deciding)) {
      return deciding;
    }
    // A complex number makes a floating-point tensor complex, and leaves it its precision.
    return deciding.isFloatingPoint() ? deciding.promote(DType.COMPLEX64) : other;
  }

  /**
   * Returns whether a result of one dtype may be stored in a tensor of another. The target's kind
   * must be at least as high, in the order bool, integer, floating-point and complex.
   */
  public static boolean canStore(DType result, DType target) {
    return kind(target) >= kind(result);
  }

  private static int kind(DType dtype) {
    return dtype.isComplex() ? 3 : dtype.isFloatingPoint() ? 2 : dtype.isInteger() ? 1 : 0;
  }
}
