package dev.opsmith;

/**
 * Provides storage for the tensors on one device, and has kernels that work on that storage.
 *
 * <pre>{@code
 * public final class Blas implements Backend {
 *   public Device device() { return Device.of("blas"); }
 *   public Storage allocate(DType dtype, long size) {
 *     return new NativeStorage(this, dtype, size);
 *   }
 * }
 * }</pre>
 *
 * <p>The annotation processor registers each class that implements this interface and has a
 * constructor without parameters. To give the backend a kernel, name its class in a {@code @Kernel}
 * annotation.
 *
 * <p>Opsmith manages shapes and strides, so a strided backend needs no kernels for views or other
 * composites. The command-line tool's {@code missing} command lists the kernels that it does need.
 */
public interface Backend {
  /** Returns the device that this backend's tensors are on. */
  Device device();

  /** Returns how the backend's tensors are stored. */
  default Layout layout() {
    return Layout.STRIDED;
  }

  /**
   * Returns whether {@link #allocate} and this backend's kernels accept a dtype. Opsmith never
   * passes them an unsupported dtype. By default, a backend supports bool, int32, int64, float32
   * and float64.
   */
  default boolean supports(DType dtype) {
    return dtype.compareTo(DType.FLOAT64) <= 0;
  }

  /**
   * Allocates storage for {@code size} elements. Return an instance of your own subclass of {@link
   * Storage}, and pass this backend to its constructor.
   */
  Storage allocate(DType dtype, long size);

  /**
   * Returns whether Opsmith runs an operator on the CPU, with copies of its arguments, if this
   * backend has no kernel for it. The default is false.
   */
  default boolean fallsBackToCpu() {
    return false;
  }
}
