package dev.opsmith.state;

import dev.opsmith.gradient.Lineage;
import java.lang.ref.SoftReference;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The root above {@code Storage}. History is noted on the storage because views that were made
 * before there was any have nothing else in common.
 */
public abstract class Tracked {
  /** Whether any storage has ever been diverted. Until then, stubs need not look at theirs. */
  static boolean isAnyDiverted;

  boolean isDiverted;
  long version;
  @Nullable Lineage lineage;

  /** What kernels have made of the elements; null unless those never change. */
  @Nullable Map<Object, SoftReference<Object>> prepared;

  protected Tracked(boolean isDiverted) {
    if (isDiverted) {
      divert();
    }
  }

  private static void noteDiversion() {
    isAnyDiverted = true;
  }

  final void divert() {
    isDiverted = true;
    if (!isAnyDiverted) {
      noteDiversion();
    }
  }
}
