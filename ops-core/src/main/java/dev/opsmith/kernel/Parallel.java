package dev.opsmith.kernel;

import java.util.function.Supplier;

/**
 * Runs a kernel's loop on several threads.
 *
 * <pre>{@code
 * Parallel.forEach(values.length, 1, (from, to) -> {
 *   for (int i = from; i < to; i++) {
 *     values[i] *= 2;
 *   }
 * });
 * }</pre>
 *
 * <p>By default there is one thread for each core. Set the number with {@code -Dopsmith.threads=N}.
 * The calling thread does part of the work, so you can nest loops and start them from any thread.
 * The way in which items are grouped into ranges varies, so your result must not depend on it.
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
    /** Processes the items from {@code from} up to, but not including, {@code to}. */
    void run(int from, int to);
  }

  /**
   * Returns the maximum number of threads that one loop uses.
   *
   * @throws IllegalArgumentException if {@code opsmith.threads} is not a valid number of threads
   */
  public static int threads() {
    return ThreadCount.get();
  }

  /**
   * Splits the items from 0 to {@code count - 1} into ranges, runs {@code body} on each range, and
   * waits for them all. If any ranges throw, the caller gets the exception from the lowest of them.
   *
   * @param nanosPerItem a rough estimate of the time for one item, which determines whether it is
   *     worth using more threads
   */
  public static void forEach(int count, double nanosPerItem, Range body) {
    int ranges = ranges(count, nanosPerItem);
    if (ranges > 1) {
      new SharedLoop(count, ranges, () -> body::run).runOn(Math.min(threads(), ranges));
    } else if (count > 0) {
      body.run(0, count);
    }
  }

  /**
   * Runs a loop like {@link #forEach}, but gets a separate body for each thread from {@code
   * bodies}. Each body can therefore keep its own scratch memory.
   */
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
