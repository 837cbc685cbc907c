package dev.opsmith.samples.blas;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;

/** The backend. It has kernels for what OpenBLAS is good at, and leaves the rest to the CPU. */
public final class Blas implements Backend {
  /** Where its tensors live. */
  public static final Device DEVICE = Device.of("blas");

  /** Creates the backend, for the run time. */
  public Blas() {}

  @Override
  public Device device() {
    return DEVICE;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return new NativeStorage(this, dtype, size);
  }

  @Override
  public boolean fallsBackToCpu() {
    return true;
  }
}
