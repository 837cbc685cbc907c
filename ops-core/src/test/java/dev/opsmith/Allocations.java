package dev.opsmith;

import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes that this thread allocates. */
public final class Allocations {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private static final int MOST_ATTEMPTS = 2000;

  private Allocations() {}

  /** Runs some work twice, and counts the second time, when its classes are loaded. */
  public static long bytesAllocatedBy(Runnable work) {
    work.run();
    long before = THREADS.getCurrentThreadAllocatedBytes();
    work.run();
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  /**
   * Checks that some work comes to allocate less than a limit. A vector loop allocates until the
   * JIT has compiled it, and when that happens depends on the tests before, so the work may be
   * repeated.
   */
  public static void assertAllocatesLessThan(long limit, Runnable work) {
    long bytes = bytesAllocatedBy(work);
    for (int attempt = 0; bytes >= limit && attempt < MOST_ATTEMPTS; attempt++) {
      bytes = bytesAllocatedBy(work);
    }
    assertWithMessage("the bytes allocated").that(bytes).isLessThan(limit);
  }
}
