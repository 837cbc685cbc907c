package dev.opsmith;

/**
 * A kind of tensor that has kernels of its own. The processor registers each class that implements
 * this and has a constructor without parameters, and {@code @Kernel} methods name it.
 *
 * <p>Shapes and strides stay the core's, so a strided backend gets every view for nothing, as it
 * does every other composite. The tool's {@code missing} command lists the rest.
 */
public interface Backend {
  /** Returns where the backend's tensors live. */
  Device device();

  /** Returns how the backend's tensors are stored. */
  default Layout layout() {
    return Layout.STRIDED;
  }

  /**
   * Returns whether {@link #allocate} and the backend's kernels take a dtype. It is never given
   * another. By default those are bool, int32, int64, float32 and float64.
   */
  default boolean supports(DType dtype) {
    return dtype.compareTo(DType.FLOAT64) <= 0;
  }

  /**
   * Returns room for this many elements, as a subclass of {@link Storage} that names this backend.
   */
  Storage allocate(DType dtype, long size);

  /**
   * Returns whether an operator without a kernel here runs on copies of its arguments on the CPU.
   */
  default boolean fallsBackToCpu() {
    return false;
  }
}
