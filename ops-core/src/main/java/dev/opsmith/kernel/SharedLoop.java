package dev.opsmith.kernel;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One loop, whose ranges its caller and some helpers claim in order. The caller waits only for
 * ranges that a running thread has claimed, never for a helper to start, so a busy pool cannot
 * block it.
 */
final class SharedLoop implements Runnable {
  /** Its threads are daemons, sleep when idle, and end after a minute without work. */
  private static final ForkJoinPool HELPERS = new ForkJoinPool(Parallel.threads() - 1);

  /** A helper's last range usually ends sooner than a sleeping caller could be woken. */
  private static final long SPIN_NANOS = 50_000;

  private final int count;
  private final int ranges;
  private final Supplier<Parallel.Range> bodies;
  private final AtomicInteger nextRange = new AtomicInteger();
  private final CountDownLatch unfinished;
  private volatile int failedRange = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  SharedLoop(int count, int ranges, Supplier<Parallel.Range> bodies) {
    this.count = count;
    this.ranges = ranges;
    this.bodies = bodies;
    this.unfinished = new CountDownLatch(ranges);
  }

  void runOn(int threads) {
    for (int i = 1; i < threads; i++) {
      HELPERS.execute(this);
    }
    run();
    awaitHelpers();
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw failure instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure);
    }
  }

  @Override
  public void run() {
    Parallel.Range body = null;
    for (int range; (range = nextRange.getAndIncrement()) < ranges; unfinished.countDown()) {
      if (range > failedRange) {
        continue;
      }
      try {
        body = body == null ? bodies.get() : body;
        body.run(start(range), start(range + 1));
      } catch (Throwable e) {
        fail(range, e);
      }
    }
  }

  private int start(int range) {
    return (int) ((long) count * range / ranges);
  }

  private synchronized void fail(int range, Throwable e) {
    if (range < failedRange) {
      failedRange = range;
      failure = e;
    }
  }

  /** An interrupt is kept for later: helpers may still be writing to the caller's tensors. */
  private void awaitHelpers() {
    long deadline = System.nanoTime() + SPIN_NANOS;
    while (unfinished.getCount() > 0 && System.nanoTime() - deadline < 0) {
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    while (unfinished.getCount() > 0) {
      try {
        unfinished.await();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
