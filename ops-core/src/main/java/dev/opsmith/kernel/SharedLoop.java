package dev.opsmith.kernel;

import static java.util.Objects.requireNonNull;

import dev.opsmith.state.RunningPrograms;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One loop, whose ranges its caller and some helpers claim in order. The caller waits only for
 * ranges that a running thread has claimed, never for a helper to start, so a busy pool cannot
 * block it.
 */
final class SharedLoop {
  interface Body {
    void run(int from, int to);
  }

  /** Its threads are daemons, sleep when idle, and end after a minute without work. */
  private static final ForkJoinPool HELPERS = new ForkJoinPool(ThreadCount.get() - 1);

  /**
   * How long a thread waits awake: a helper for the next loop, and a caller for its helpers. Waking
   * one costs about this much, and a model's loops follow each other more closely.
   */
  private static final long SPIN_NANOS = 300_000;

  /** The latest loop, for the helpers that are still awake. */
  private static final AtomicReference<SharedLoop> OFFERED = new AtomicReference<>();

  private static final AtomicInteger AWAKE = new AtomicInteger();

  /** The helpers that are working or awake. */
  private static final AtomicInteger ACTIVE = new AtomicInteger();

  private static final int CORES =
      Math.max(ThreadCount.get(), Runtime.getRuntime().availableProcessors());

  private final int count;
  private final int ranges;

  /** Null once the loop is done: a helper that comes late must not keep its tensors alive. */
  private volatile @Nullable Supplier<Body> bodies;

  /** The caller's, which the helpers take on while they work for it. Null once the loop is done. */
  private volatile @Nullable ClassLoader contextLoader =
      Thread.currentThread().getContextClassLoader();

  private final AtomicInteger nextRange = new AtomicInteger();
  private final CountDownLatch unfinished;
  private volatile int failedRange = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  SharedLoop(int count, int ranges, Supplier<Body> bodies) {
    this.count = count;
    this.ranges = ranges;
    this.bodies = bodies;
    this.unfinished = new CountDownLatch(ranges);
  }

  /** Returns how many cores the callers leave for helpers. */
  static int spareCores() {
    return CORES - Math.max(1, RunningPrograms.count());
  }

  void runOn(int threads) {
    OFFERED.set(this);
    // While every helper is busy, more requests would only pile up.
    for (int i = 1 + AWAKE.get();
        i < Math.min(threads, 1 + spareCores())
            && HELPERS.getQueuedSubmissionCount() < ThreadCount.get();
        i++) {
      HELPERS.execute(() -> help(this));
    }
    run();
    OFFERED.compareAndSet(this, null);
    awaitHelpers();
    bodies = null;
    contextLoader = null;
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw failure instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure);
    }
  }

  private static void help(SharedLoop first) {
    Thread helper = Thread.currentThread();
    ClassLoader own = helper.getContextClassLoader();
    ACTIVE.incrementAndGet();
    for (SharedLoop loop = first;
        loop != null && ACTIVE.get() <= spareCores();
        loop = awaitOffer()) {
      helper.setContextClassLoader(loop.contextLoader);
      loop.run();
      // An idle helper must not keep an application's classes loaded.
      helper.setContextClassLoader(own);
    }
    ACTIVE.decrementAndGet();
  }

  private static @Nullable SharedLoop awaitOffer() {
    AWAKE.incrementAndGet();
    long deadline = System.nanoTime() + SPIN_NANOS;
    while (openOffer() == null && System.nanoTime() - deadline < 0) {
      pause();
    }
    AWAKE.decrementAndGet();
    return openOffer();
  }

  private static @Nullable SharedLoop openOffer() {
    SharedLoop loop = OFFERED.get();
    return loop != null && loop.nextRange.get() < loop.ranges ? loop : null;
  }

  @SuppressWarnings(
      "ThreadPriorityCheck") // On a busy machine, a thread with work should have the core.
  private static void pause() {
    Thread.yield();
  }

  private void run() {
    Body body = null;
    for (int range; (range = nextRange.getAndIncrement()) < ranges; unfinished.countDown()) {
      if (range > failedRange) {
        continue;
      }
      try {
        body = body == null ? requireNonNull(bodies).get() : body;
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
      pause();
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
