package dev.opsmith;

/**
 * The backend and source location of one of an operator's kernels, as recorded in the library's
 * listing.
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface KernelInfo {
  /** Returns the backend's class name, or {@code dev.opsmith.Backend} for a composite's body. */
  String backend();

  /**
   * Returns the kernel's class and method, in the form {@code com.acme.Sampling#multinomialOut}.
   */
  String method();

  /** Returns the path of the source file, relative to its source root. */
  String source();

  /** Returns the line number of the method's name, or 0 if the compiler did not report it. */
  int line();
}
