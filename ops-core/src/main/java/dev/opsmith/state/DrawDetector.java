package dev.opsmith.state;

import org.jspecify.annotations.Nullable;

/** Notices whether this thread uses any generator between now and {@link #close}. */
public final class DrawDetector implements AutoCloseable {
  private static final ThreadLocal<@Nullable DrawDetector> INNERMOST = new ThreadLocal<>();

  /** Spares a draw the lookup. Only a thread's own write to it matters to that thread. */
  private static boolean wasEverUsed;

  private final @Nullable DrawDetector outer = INNERMOST.get();
  private boolean hasDrawn;

  private DrawDetector() {}

  public static DrawDetector open() {
    wasEverUsed = true;
    DrawDetector detector = new DrawDetector();
    INNERMOST.set(detector);
    return detector;
  }

  public static void noteDraw() {
    for (DrawDetector each = wasEverUsed ? INNERMOST.get() : null;
        each != null;
        each = each.outer) {
      each.hasDrawn = true;
    }
  }

  public boolean hasDrawn() {
    return hasDrawn;
  }

  @Override
  public void close() {
    INNERMOST.set(outer);
  }
}
