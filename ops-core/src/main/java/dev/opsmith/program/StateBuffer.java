package dev.opsmith.program;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a storage that a program's runs write to, with what it held when the program was
 * loaded.
 */
final class StateBuffer {
  /**
   * A buffer of up to this many elements, such as a counter, is copied before each run, so that a
   * failed run can be undone.
   */
  private static final int MOST_UNDONE = 1 << 10;

  private static final int ZEROS_AT_A_TIME = 1 << 16;

  /** Where a buffer is. */
  record Place(Storage storage, long offset, long size) {}

  final Place place;

  /** Null if it held zeros, as a cache does. */
  private final @Nullable Storage loaded;

  private final @Nullable Storage beforeRun;
  private long versionBeforeRun;
  private boolean isHalfWritten;

  StateBuffer(Place place) {
    this(place, snapshotOf(place));
  }

  private StateBuffer(Place place, @Nullable Storage loaded) {
    this.place = place;
    this.loaded = loaded;
    this.beforeRun = place.size() <= MOST_UNDONE ? onCpu(place.size()) : null;
  }

  /** Returns the same buffer in a copy of its storage. */
  StateBuffer in(Storage copy) {
    return new StateBuffer(new Place(copy, place.offset(), place.size()), loaded);
  }

  boolean isHalfWritten() {
    return isHalfWritten;
  }

  void beginRun() {
    versionBeforeRun = place.storage().version();
    if (beforeRun != null) {
      place.storage().copyToCpu(place.offset(), beforeRun);
    }
  }

  void undoRun() {
    if (place.storage().version() == versionBeforeRun) {
      return;
    }
    if (beforeRun == null) {
      isHalfWritten = true;
    } else {
      overwrite(0, beforeRun);
    }
  }

  void reset() {
    if (loaded != null) {
      overwrite(0, loaded);
    } else {
      for (long at = 0; at < place.size(); at += ZEROS_AT_A_TIME) {
        overwrite(at, onCpu(Math.min(ZEROS_AT_A_TIME, place.size() - at)));
      }
    }
    isHalfWritten = false;
  }

  private void overwrite(long at, Storage source) {
    place.storage().markWritten();
    place.storage().copyFromCpu(place.offset() + at, source);
  }

  private Storage onCpu(long size) {
    return Storage.allocate(Device.CPU, place.storage().dtype(), size);
  }

  private static @Nullable Storage snapshotOf(Place place) {
    Storage copy = place.storage().copyTo(Device.CPU, place.offset(), place.size());
    Storage parts = copy.asReal();
    for (int i = 0; i < parts.size(); i++) {
      if (Double.doubleToRawLongBits(parts.getDouble(i)) != 0) {
        return copy;
      }
    }
    return null;
  }
}
