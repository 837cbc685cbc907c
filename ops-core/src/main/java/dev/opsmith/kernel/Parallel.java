package dev.opsmith.kernel;

import java.util.function.Supplier;

/**
 * Splits a kernel's loop over threads. {@code -Dopsmith.threads=N} sets how many; by default there
 * is one for each core.
 *
 * <p>The calling thread takes part, so loops may nest, and may be started from any thread. How the
 * items are grouped into ranges varies: a result must not depend on it.
 */
public final class Parallel {
  /**
   * About what it costs to wake a thread, in nanoseconds. Less work than this is not handed out.
   */
  private static final long GRAIN = 40_000;

  /** More ranges than threads, so that a thread that starts late does not hold the others up. */
  private static final int RANGES_PER_THREAD = 8;

  private Parallel() {}

  /** The body of a loop. */
  @FunctionalInterface
  public interface Range {
    /** Does the items from {@code from} up to, but not including, {@code to}. */
    void run(int from, int to);
  }

  /**
   * Returns the most threads that one loop uses.
   *
   * @throws IllegalArgumentException if {@code opsmith.threads} is set to anything but a number of
   *     threads
   */
  public static int threads() {
    return ThreadCount.get();
  }

  /**
   * Runs {@code body} on ranges that cover the items from 0 to {@code count}, and waits for all of
   * them. If any throw, the caller gets the exception of the lowest range.
   *
   * @param nanosPerItem a rough cost, which decides whether threads are worth waking
   */
  public static void forEach(int count, double nanosPerItem, Range body) {
    int ranges = ranges(count, nanosPerItem);
    if (ranges > 1) {
      new SharedLoop(count, ranges, () -> body::run).runOn(Math.min(threads(), ranges));
    } else if (count > 0) {
      body.run(0, count);
    }
  }

  /** Does the same with one body for each thread, so that a body can keep scratch memory. */
  public static void forEachWithScratch(int count, double nanosPerItem, Supplier<Range> bodies) {
    int ranges = ranges(count, nanosPerItem);
    if (ranges > 1) {
      new SharedLoop(count, ranges, () -> bodies.get()::run).runOn(Math.min(threads(), ranges));
    } else if (count > 0) {
      bodies.get().run(0, count);
    }
  }

  private static int ranges(int count, double nanosPerItem) {
    double worthwhile = Math.min(count, count * nanosPerItem / GRAIN);
    return threads() == 1 || worthwhile < 2 || SharedLoop.spareCores() < 1
        ? 1
        : (int) Math.min(worthwhile, threads() * RANGES_PER_THREAD);
  }
}
