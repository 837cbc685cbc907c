package dev.opsmith.kernel;

import dev.opsmith.Storage;

/**
 * Evenly spaced elements, as many in each of several tensors. It is reused from one call of a body
 * to the next. Tensors are numbered as they were given to {@link Runs#over}.
 */
public final class Run {
  final Storage[] storages;
  final int[] offsets;
  final int[] strides;
  int length;

  Run(Storage[] storages) {
    this.storages = storages;
    this.offsets = new int[storages.length];
    this.strides = new int[storages.length];
  }

  /** Returns the number of elements in each tensor. */
  public int length() {
    return length;
  }

  /** Returns a tensor's storage. */
  public Storage storage(int tensor) {
    return storages[tensor];
  }

  /** Returns where in its storage a tensor's first element is. */
  public int offset(int tensor) {
    return offsets[tensor];
  }

  /** Returns the step from each of a tensor's elements to the next. */
  public int stride(int tensor) {
    return strides[tensor];
  }
}
