package dev.opsmith.state;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Storage;

/** Stands in for the storage of a tensor that has only a shape and a dtype. */
public final class NoStorage extends Storage implements Placeholder {
  private final String owner;

  public NoStorage(String owner, Backend backend, DType dtype, long size) {
    super(backend, dtype, size);
    this.owner = owner;
  }

  /** Says why the elements cannot be read. */
  @Override
  public String toString() {
    return owner;
  }
}
