package dev.opsmith.state;

import java.lang.ref.SoftReference;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of {@code Storage}, which holds what users are not to see. {@link StorageAccess}
 * reads it. Compiled programs know it as a superclass, so it keeps this name.
 */
public abstract class Tracked {
  /** Whether any storage has ever needed dispatch. Until then, stubs need not look at theirs. */
  static boolean doesAnyNeedDispatch;

  boolean needsDispatch;
  long version;

  /** It is kept here because views that are older than their history share nothing else. */
  @Nullable GradientState history;

  /** What kernels have made of the elements; null unless those never change. */
  @Nullable Map<Object, SoftReference<Object>> prepared;

  /** The storage that shows the same array as complex numbers, or as their parts. */
  @Nullable Tracked twin;

  protected Tracked(boolean needsDispatch) {
    if (needsDispatch) {
      requireDispatch();
    }
  }

  private static void noteNeed() {
    doesAnyNeedDispatch = true;
  }

  final void requireDispatch() {
    needsDispatch = true;
    if (!doesAnyNeedDispatch) {
      noteNeed();
    }
  }
}
