package dev.opsmith;

/** A kind of tensor that has kernels of its own. The listing names a backend by its class. */
public interface Backend {
  /** Returns where the backend's tensors live. */
  Device device();

  /** Returns how the backend's tensors are stored. */
  default Layout layout() {
    return Layout.STRIDED;
  }
}
