package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernels")
final class ParallelTest {
  private static final double COSTLY = 1e6;

  @Test
  void thisRunIsOnThePathThatTheBuildAskedFor() {
    assertThat(Vectors.isEnabled()).isEqualTo(Boolean.getBoolean("expected.vectors"));
    assertThat(Parallel.threads()).isEqualTo(Integer.getInteger("opsmith.threads"));
  }

  @Test
  void nestedLoopsInAParallelStreamDoEachItemOnce() {
    AtomicIntegerArray visits = new AtomicIntegerArray(101);

    IntStream.range(0, 8)
        .parallel()
        .forEach(
            unused ->
                Parallel.forEach(
                    7,
                    COSTLY,
                    (outer, outerEnd) ->
                        Parallel.forEach(
                            101,
                            COSTLY,
                            (from, to) ->
                                IntStream.range(from, to)
                                    .forEach(i -> visits.addAndGet(i, outerEnd - outer)))));

    assertThat(IntStream.range(0, 101).map(visits::get).distinct().toArray())
        .isEqualTo(new int[] {56});
  }

  @Test
  void theLowestRangesExceptionReachesTheCaller() {
    for (int attempt = 0; attempt < 200; attempt++) {
      var e =
          assertThrows(
              IllegalStateException.class,
              () ->
                  Parallel.forEach(
                      1000,
                      COSTLY,
                      (from, to) -> {
                        if (to > 500) {
                          throw new IllegalStateException("item " + Math.max(from, 500));
                        }
                      }));

      assertThat(e).hasMessageThat().isEqualTo("item 500");
    }
  }

  @Test
  void whatAHelperThrowsReachesTheCallerAndTheHelpersGoOn() {
    assumeTrue(Parallel.threads() > 1);
    Thread caller = Thread.currentThread();
    for (int attempt = 0; attempt < 20; attempt++) {
      Error thrown = new StackOverflowError();
      CompletableFuture<Void> hasThrown =
          new CompletableFuture<Void>().orTimeout(1, TimeUnit.MINUTES);
      Parallel.Range body =
          (from, to) -> {
            if (!Thread.currentThread().equals(caller)) {
              hasThrown.complete(null);
              throw thrown;
            }
            hasThrown.join();
          };
      assertThat(assertThrows(Error.class, () -> Parallel.forEach(100, COSTLY, body)))
          .isSameInstanceAs(thrown);
    }
  }

  @Test
  void helpersHaveTheCallersContextClassLoader() {
    Thread caller = Thread.currentThread();
    ClassLoader before = caller.getContextClassLoader();
    ClassLoader application = new ClassLoader(before) {};
    CompletableFuture<ClassLoader> seen =
        new CompletableFuture<ClassLoader>().orTimeout(1, TimeUnit.MINUTES);
    caller.setContextClassLoader(application);
    try {
      Parallel.forEach(
          100,
          COSTLY,
          (from, to) -> {
            if (!Thread.currentThread().equals(caller) || Parallel.threads() == 1) {
              seen.complete(Thread.currentThread().getContextClassLoader());
            }
            seen.join();
          });
    } finally {
      caller.setContextClassLoader(before);
    }

    assertThat(seen.join()).isSameInstanceAs(application);
  }

  @Test
  void aKernelThatRefusesOneOfManyElementsLeavesTheNextCallRight() {
    Tensor divisors = Ops.ones(new long[] {1_000_000}, DType.INT64);
    divisors.set(0, -1);
    assertRefused(() -> divisors.remainder(divisors), "aten::remainder.Tensor");
    assertThat(divisors.add(divisors).sum().getLong()).isEqualTo(1_999_998);
  }

  @Test
  void aFinishedLoopIsLetGoThoughEveryHelperIsBusy() {
    // A loop never waits for a helper, so on a busy machine one may stay away from it.
    assertThat(IntStream.range(0, 30).anyMatch(attempt -> checkWithEveryHelperBusy())).isTrue();
  }

  /** Returns false if some helper did not come. */
  private static boolean checkWithEveryHelperBusy() {
    CompletableFuture<Boolean> areBusy =
        new CompletableFuture<Boolean>().completeOnTimeout(false, 2, TimeUnit.SECONDS);
    CompletableFuture<Void> release = new CompletableFuture<>();
    AtomicInteger busy = new AtomicInteger();
    CompletableFuture<Void> blocker =
        CompletableFuture.runAsync(
            () ->
                Parallel.forEach(
                    Parallel.threads(),
                    COSTLY,
                    (from, to) -> {
                      if (busy.incrementAndGet() == Parallel.threads()) {
                        areBusy.complete(true);
                      }
                      // A join would let the pool start a thread in this one's place.
                      while (!release.isDone()) {
                        LockSupport.parkNanos(1_000_000);
                      }
                    }));
    try {
      if (!areBusy.join()) {
        return false;
      }
      WeakReference<int[]> written = writeInALoop();
      System.gc();
      assertThat(written.get()).isNull();
      return true;
    } finally {
      release.complete(null);
      blocker.join();
    }
  }

  private static WeakReference<int[]> writeInALoop() {
    int[] array = new int[100];
    Parallel.forEach(array.length, COSTLY, (from, to) -> Arrays.fill(array, from, to, 1));
    return new WeakReference<>(array);
  }

  @Test
  void eachThreadMakesAtMostOneBody() {
    AtomicInteger bodies = new AtomicInteger();

    Parallel.forEachWithScratch(
        1000,
        COSTLY,
        () -> {
          bodies.incrementAndGet();
          return (from, to) -> {};
        });

    assertThat(bodies.get()).isAtLeast(1);
    assertThat(bodies.get()).isAtMost(Parallel.threads());
  }
}
