package dev.opsmith.aten.floats;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/**
 * Lets a composite of several steps compute halves in float32, so that its result is rounded once.
 * These methods call no operator on a tensor of any other dtype.
 */
public final class Precision {
  private static final int LONGEST_COPIED_ROW = 1 << 18;

  private static final int FEWEST_FOR_SLICES = 1 << 12;
  private static final int NARROWEST_SLICE = 16;

  private Precision() {}

  public static boolean isHalf(DType dtype) {
    return dtype.isFloatingPoint() && dtype.computeType() != dtype;
  }

  public static boolean isHalf(Tensor tensor) {
    return isHalf(tensor.dtype());
  }

  /**
   * Returns whether rows of this length are floats, and are short enough to be copied where they
   * have to be.
   */
  public static boolean suitsFloatRows(Tensor tensor, long length) {
    return tensor.dtype().computeType() == DType.FLOAT32
        && tensor.numel() > 0
        && (length <= LONGEST_COPIED_ROW || (!isHalf(tensor) && tensor.isContiguous()));
  }

  /** Returns a half as float32, and any other tensor as it is. */
  public static Tensor widen(Tensor tensor) {
    return isHalf(tensor) ? tensor.to(DType.FLOAT32) : tensor;
  }

  public static @Nullable Tensor widenIfGiven(@Nullable Tensor tensor) {
    return tensor == null ? null : widen(tensor);
  }

  /** Rounds a result to a dtype if that is a half. */
  public static Tensor round(Tensor result, DType dtype) {
    return isHalf(dtype) ? result.to(dtype) : result;
  }

  /** Returns the dtype of a real function's result: float32 for integers and bools. */
  public static DType floatingType(DType dtype) {
    return dtype.realType().isFloatingPoint() ? dtype : DType.FLOAT32;
  }

  /** Returns a tensor in the dtype that a real function of it is computed in. */
  public static Tensor floating(Tensor tensor) {
    DType wanted = floatingType(tensor.dtype()).computeType();
    return tensor.dtype() == wanted ? tensor : tensor.to(wanted);
  }

  /**
   * Returns whether a tensor is large, and the lines along a dimension lie across its storage, so
   * that whole slices are the faster unit of work.
   */
  public static boolean suitsSlices(Tensor tensor, long dim) {
    return tensor.numel() >= FEWEST_FOR_SLICES
        && tensor.dtype().isFloatingPoint()
        && tensor.stride(Arguments.dim(tensor, dim)) >= NARROWEST_SLICE;
  }
}
