package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.compile.RunObserver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The model adds a note to a page, counts its calls from 10, and then returns the mean of the page
 * that is looked up.
 */
final class StateTest {
  private static Program notebook() throws IOException {
    return Program.load(Models.file("notebook.pt2"));
  }

  private static Map<String, Tensor> inputs(long page, float note, long lookup) {
    return Map.of(
        "Page",
        Tensor.of(new long[] {page}),
        "note",
        Tensor.of(new float[] {note}),
        "lookup",
        Tensor.of(new long[] {lookup}));
  }

  /** Returns the total of page 0, and the count. */
  private static List<Double> add(Program program, float note) {
    return program.runNamed(inputs(0, note, 0)).values().stream()
        .map(each -> each.item().doubleValue())
        .toList();
  }

  @Test
  void aForkStartsFromTheStateAsItIsAndThenGoesItsOwnWay() throws IOException {
    Program first = notebook();
    add(first, 1);
    Program second = first.fork();

    assertThat(add(second, 2)).containsExactly(3.0, 12.0).inOrder();
    assertThat(add(second, 2)).containsExactly(5.0, 13.0).inOrder();
    assertThat(add(first, 8)).containsExactly(9.0, 12.0).inOrder();
    assertThat(add(SavedProgramTest.sent(second), 1)).containsExactly(6.0, 14.0).inOrder();
  }

  @Test
  void resetGoesBackToWhatWasLoadedAndLeavesForksAlone() throws IOException {
    Program first = notebook();
    add(first, 1);
    Program second = first.fork();
    Program third = second.fork();
    first.reset();
    third.reset();

    assertThat(add(first, 2)).containsExactly(2.0, 11.0).inOrder();
    assertThat(add(third, 4)).containsExactly(4.0, 11.0).inOrder();
    assertThat(add(second, 2)).containsExactly(3.0, 12.0).inOrder();
  }

  @Test
  void forksDoNotWaitForEachOther() throws IOException {
    Program first = notebook();
    Program second = first.fork();
    List<List<Double>> meanwhile = new ArrayList<>();
    try (var scope =
        Interceptor.install(
            call -> {
              if (meanwhile.isEmpty()) {
                meanwhile.add(
                    CompletableFuture.supplyAsync(() -> add(second, 4))
                        .orTimeout(1, TimeUnit.MINUTES)
                        .join());
              }
              return call.proceed();
            })) {
      assertThat(add(first, 1)).containsExactly(1.0, 11.0).inOrder();
    }

    assertThat(meanwhile).containsExactly(List.of(4.0, 11.0));
  }

  @Test
  void manyForksShareTheirPlans() throws IOException {
    Program program = notebook();
    IntStream.range(1, 9)
        .parallel()
        .forEach(
            note -> {
              Program own = program.fork();
              for (int i = 1; i <= 50; i++) {
                assertThat(add(own, note)).containsExactly((double) note * i, 10.0 + i).inOrder();
              }
            });
  }

  @Test
  void aRunThatFailsBeforeItWritesToALargeBufferIsUndone() throws IOException {
    Program program = notebook();

    assertThrows(IllegalArgumentException.class, () -> program.runNamed(inputs(9, 1, 0)));
    assertThat(add(program, 2)).containsExactly(2.0, 11.0).inOrder();
  }

  @Test
  void oneThatFailsLaterMakesTheProgramRefuseUntilItIsReset() throws IOException {
    Program program = notebook();
    Program before = program.fork();

    assertThrows(IllegalArgumentException.class, () -> program.runNamed(inputs(0, 1, 9)));
    assertThat(assertThrows(IllegalStateException.class, () -> add(program, 2)))
        .hasMessageThat()
        .contains("reset()");
    assertThrows(IllegalStateException.class, program::fork);
    assertThrows(IllegalStateException.class, program::weights);
    assertThat(add(before, 2)).containsExactly(2.0, 11.0).inOrder();
    program.reset();
    assertThat(add(program, 2)).containsExactly(2.0, 11.0).inOrder();
  }

  @Test
  void anInterruptEndsACompiledRunAfterTheStepThatIsUnderWay() throws IOException {
    Program program = notebook();
    List<String> steps = new ArrayList<>();
    RunObserver interrupting =
        new RunObserver() {
          @Override
          protected void ran(String module, String work, String types, String remark, long nanos) {
            steps.add(work);
            Thread.currentThread().interrupt();
          }

          @Override
          protected void note(String sentence) {}
        };
    try (var scope = interrupting.install()) {
      assertThrows(CancellationException.class, () -> add(program, 1));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(steps).containsExactly("aten::add_.Tensor");
    assertThat(add(program, 2)).containsExactly(2.0, 11.0).inOrder();
  }

  @Test
  void itAlsoEndsOneThatRunsAsWritten() {
    Program program = Program.trace(x -> x.sin().cos(), Ops.ones(2));
    AtomicInteger calls = new AtomicInteger();
    Tensor input = Ops.ones(2);
    try (var scope =
        Interceptor.install(
            call -> {
              calls.incrementAndGet();
              Thread.currentThread().interrupt();
              return call.proceed();
            })) {
      assertThrows(CancellationException.class, () -> program.run(input));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(calls.get()).isEqualTo(1);
  }

  @Test
  void namesAreThoseOfForwardAndOfItsResult() throws IOException {
    for (Program program : List.of(notebook(), SavedProgramTest.sent(notebook()))) {
      assertThat(program.inputs().stream().map(TensorSpec::key).toList())
          .containsExactly("Page", "note", "lookup")
          .inOrder();
      assertThat(program.runNamed(inputs(0, 1, 0)).keySet())
          .containsExactly("total", "calls")
          .inOrder();
      assertThat(
              assertThrows(
                  IllegalArgumentException.class,
                  () -> program.runNamed(Map.of("note", Ops.ones(1)))))
          .hasMessageThat()
          .contains("'Page' is missing; the inputs are [Page, note, lookup]");
      assertThat(
              assertThrows(
                  IllegalArgumentException.class,
                  () -> program.runNamed(Map.of("notes", Ops.ones(1)))))
          .hasMessageThat()
          .contains("no input 'notes'; its inputs are [Page, note, lookup]");
    }
  }
}
