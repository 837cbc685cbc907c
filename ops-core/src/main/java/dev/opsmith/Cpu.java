package dev.opsmith;

import dev.opsmith.shape.Shapes;

/**
 * The default backend, which keeps strided tensors on the Java heap. An {@code @Op} method is a
 * kernel for this backend.
 */
public final class Cpu implements Backend {
  static final Cpu INSTANCE = new Cpu();

  /** Creates the backend. It has no state. */
  public Cpu() {}

  @Override
  public Device device() {
    return Device.CPU;
  }

  @Override
  public boolean supports(DType dtype) {
    return true;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return Storage.onHeap(dtype, Shapes.storageSize(size));
  }
}
