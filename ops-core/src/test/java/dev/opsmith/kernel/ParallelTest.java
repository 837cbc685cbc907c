package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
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
