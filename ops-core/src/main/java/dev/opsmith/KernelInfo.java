package dev.opsmith;

/**
 * Where one of an operator's kernels is, as the listing says.
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface KernelInfo {
  /** Returns the backend's class name, or {@code dev.opsmith.Backend} for a composite's body. */
  String backend();

  /** Returns the method, as {@code com.acme.Sampling#multinomialOut}. */
  String method();

  /** Returns the file, relative to its source root. */
  String source();

  /** Returns the line of the method's name, or 0 if the compiler did not say. */
  int line();
}
