package dev.opsmith.kernel;

import dev.opsmith.Storage;

/**
 * A sequence of evenly spaced elements in each of several tensors, with the same length in all of
 * them. The tensors are numbered from 0, in the order in which you passed them to {@link
 * Runs#over}. Do not keep a run after your callback returns, because it is reused for the next
 * call.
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

  /** Returns the offset in a tensor's storage at which this run starts. */
  public int offset(int tensor) {
    return offsets[tensor];
  }

  /** Returns the distance in a tensor's storage from one element of this run to the next. */
  public int stride(int tensor) {
    return strides[tensor];
  }
}
