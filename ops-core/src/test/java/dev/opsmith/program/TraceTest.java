package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Cases;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.spi.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class TraceTest {
  private static final Tensor ROWS = Tensor.of(new float[] {1, -2, 3, 4, 5, -6}, 2, 3);

  private static void assertFreezes(UnaryOperator<Tensor> function, String what) {
    assertThat(assertThrows(IllegalStateException.class, () -> Program.trace(function, ROWS, 0)))
        .hasMessageThat()
        .contains("would freeze " + what);
  }

  @Test
  void printsResolvedNamesWithoutDefaults() {
    Tensor weight = Ops.ones(2, 3);
    Tensor bias = Ops.ones(2);
    Program program = Program.trace(x -> Ops.linear(x, weight, bias).sigmoid(), ROWS, 0);
    assertThat(program.toString())
        .isEqualTo(
            """
            input x: float32[x_size0, 3]
            weight w0: float32[2, 3]
            weight w1: float32[2]
            linear = aten::linear(input=x, weight=w0, bias=w1)
            sigmoid = aten::sigmoid(self=linear)
            output sigmoid: float32[_, 2]\
            """);
    weight.fill_(0);
    assertThat(program.run(Ops.ones(5, 3)).get(0).getDouble(4, 1))
        .isWithin(1e-6)
        .of(1 / (1 + Math.exp(-4)));
  }

  /** Every built-in operator, traced, saved and loaded, gives what it gave when it was called. */
  @Test
  @Tag("heavy")
  void replaysEveryRecordedCall() {
    Cases.checkEach(
        Cases.own().stream().filter(each -> !each.isRefused()),
        each -> {
          Function<Map<String, Object>, List<Tensor>> call =
              arguments -> Results.tensorsIn(Results.returns(each.operator().callNamed(arguments)));
          Map<String, Object> arguments = each.arguments();
          Program program = Program.trace(none -> call.apply(arguments), List.of());
          Results.assertClose(SavedProgramTest.sent(program).run(), call.apply(each.arguments()));
        });
  }

  @Test
  void takesAndGivesSeveralTensors() {
    Program program =
        Program.trace(
            in -> List.of(Ops.cat(in).topk(1).values(), in.get(0).chunk(2).get(1), in.get(1)),
            List.of(ROWS, ROWS));
    List<Tensor> outputs = program.run(ROWS.neg(), ROWS);
    assertThat(outputs.get(0).toFloatArray()).isEqualTo(new float[] {2, 6, 3, 5});
    assertThat(outputs.get(1).toFloatArray()).isEqualTo(new float[] {-4, -5, 6});
    assertThat(outputs.get(2)).isSameInstanceAs(ROWS);
    assertRefused(
        () -> program.run(ROWS, ROWS.t()), "must be float32 [2, 3], but is float32 [3, 2]");
  }

  @Test
  void whatTheFunctionWritesToStartsAfreshInEachRun() {
    Tensor total = Tensor.of(new float[] {10, 20, 30, 40});
    Tensor tail = total.slice(0, 1L);
    Program program =
        Program.trace(
            x -> {
              tail.add_(x.mul_(Tensor.number(2)).get(0));
              return total;
            },
            ROWS);
    for (int run = 0; run < 2; run++) {
      assertThat(program.run(Ops.ones(2, 3)).get(0).toFloatArray())
          .isEqualTo(new float[] {10, 22, 32, 42});
    }
    assertThat(ROWS.getDouble(0, 0)).isEqualTo(1);
  }

  @Test
  void saysSoWhenItWouldFreezeData() {
    assertFreezes(x -> x.div(x.max().item()), "what aten::_local_scalar_dense returns to item()");
    assertFreezes(x -> x.sum().getDouble() > 0 ? x : x.neg(), "what getDouble() reads from sum");
    assertFreezes(x -> Tensor.of(x.toFloatArray()), "what toFloatArray() reads from x");
    assertFreezes(x -> Tensor.wrap(x.storage().floats()), "what storage() reads");
    assertFreezes(x -> x.add(Ops.rand(1).getDouble(0)), "what getDouble() reads from rand");
    assertFreezes(
        x -> x.add(FixtureOps.jitter(Ops.ones(1)).getDouble(0)),
        "what getDouble() reads from jitter");
    assertFreezes(x -> x.div(x.size(0)), "a size of x");
    assertFreezes(x -> x.div(x.neg().numel()), "a size of neg");
    assertFreezes(x -> x.mul(x.t().contiguous().stride(0)), "a size of contiguous");
    assertFreezes(x -> Ops.cat(x.split(2)), "a size that is to be free");
    assertFreezes(x -> x.view(6), "a size that is to be free");
    assertFreezes(x -> x.div(x.abs().to(DType.INT64).oneHot().size(-1)), "a size of one_hot");
    assertFreezes(x -> x.add(x.getLong(0, 0)), "what getLong()");
    assertThrows(
        IllegalStateException.class, () -> Program.trace(x -> x.div(x.get(x.gt(0)).numel()), ROWS));

    CompletionException elsewhere =
        assertThrows(
            CompletionException.class,
            () -> Program.trace(x -> CompletableFuture.supplyAsync(x::neg).join(), ROWS));
    assertThat(elsewhere).hasMessageThat().contains("on the tracing thread alone");
  }

  @Test
  void mayReadWhatCannotChange() {
    Tensor scale = Tensor.of(new float[] {1, 2});
    List<Tensor> kept = new ArrayList<>();
    Program program =
        Program.trace(
            x -> {
              kept.add(x);
              return x.mul(scale.sum().item()).div(x.relu().t().size(0));
            },
            ROWS,
            0);
    assertThat(program.run(Ops.ones(1, 3)).get(0).toFloatArray()).isEqualTo(new float[] {1, 1, 1});
    assertThat(kept.get(0).toFloatArray()).isEqualTo(ROWS.toFloatArray());
  }

  @Test
  void leavesItsExampleOnTheDirectRoute() {
    Tensor example = Ops.ones(2, 3);
    Program.trace(Tensor::neg, example, 0);
    assertThat(Guard.reads(example)).isTrue();
  }

  @Test
  void takesInAProgramThatItRuns() {
    Program inner = Program.trace(x -> x.mv(Ops.ones(3)), ROWS, 0);
    Program outer = Program.trace(x -> inner.run(x.neg()).get(0).relu(), ROWS, 0);
    assertThat(outer.operators())
        .containsExactly("aten::mv", "aten::neg", "aten::ones", "aten::relu");
    assertThat(outer.run(Ops.ones(1, 3).neg()).get(0).toFloatArray()).isEqualTo(new float[] {3});
  }

  @Test
  void keepsWhereGradientsAreOff() {
    Program program =
        Program.trace(
            x -> {
              Tensor fixed;
              try (var scope = Gradients.disable()) {
                fixed = x.mul(1);
              }
              return x.mul(fixed).sum();
            },
            ROWS);
    Tensor input = ROWS.clone().requireGrad();
    SavedProgramTest.sent(program).run(input).get(0).backward();
    assertThat(input.grad().toFloatArray()).isEqualTo(ROWS.toFloatArray());
  }
}
