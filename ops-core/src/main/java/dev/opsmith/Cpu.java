package dev.opsmith;

import dev.opsmith.state.TensorState;

/** Strided tensors on the Java heap: the backend of every {@code @Op} method. */
public final class Cpu implements Backend {
  /** Creates the backend. It has no state. */
  public Cpu() {}

  @Override
  public Device device() {
    return Device.CPU;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return Storage.onHeap(
        dtype,
        size >= 0 && size <= TensorState.MAX_SIZE
            ? (int) size
            : TensorState.storageSize(new long[] {size}));
  }
}
