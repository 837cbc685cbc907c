package dev.opsmith.state;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Storage;

/** The storage of the Meta backend. It has a size, and forgets whatever is written to it. */
public final class MetaStorage extends Storage implements Placeholder {
  public MetaStorage(Backend backend, DType dtype, long size) {
    super(backend, dtype, size);
  }

  @Override
  public void copyFromCpu(long offset, Storage source) {}

  @Override
  public String toString() {
    return "the answer depends on the data, and a tensor on the meta device has no elements";
  }
}
