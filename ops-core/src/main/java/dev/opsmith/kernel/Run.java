package dev.opsmith.kernel;

import dev.opsmith.Storage;

/**
 * Evenly spaced elements, as many in each of several tensors. It is reused from one call of a body
 * to the next. Tensors are numbered as they were given to {@link Runs#over}.
 */
public final class Run {
  static final int MOST_SHARING = 4;

  private static final int[] ORIGINS = {0, 0, 0, 0};
  private static final int[] STEPS = {1, 1, 1, 1};

  final Storage[] storages;
  final int[] offsets;
  final int[] strides;
  int length;

  Run(Storage[] storages) {
    this(storages, new int[storages.length], new int[storages.length]);
  }

  private Run(Storage[] storages, int[] offsets, int[] strides) {
    this.storages = storages;
    this.offsets = offsets;
    this.strides = strides;
  }

  /** The first elements of at most {@link #MOST_SHARING} storages. It must not be changed. */
  static Run atStart(Storage[] storages, int length) {
    Run run = new Run(storages, ORIGINS, STEPS);
    run.length = length;
    return run;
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
