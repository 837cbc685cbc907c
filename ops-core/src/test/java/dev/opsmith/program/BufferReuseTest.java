package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Allocations.assertAllocatesLessThan;

import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.Extended;
import dev.opsmith.fixture.FixtureOps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run gives its dead arrays to later steps, and never one that anybody can still see. */
final class BufferReuseTest {
  private static final Tensor INPUT = Ops.randn(new long[] {128, 128}, Generator.seeded(1));

  private static Tensor chain(Tensor start) {
    Tensor x = start;
    for (int i = 0; i < 30; i++) {
      x = x.neg().abs();
    }
    return x;
  }

  @Test
  void aLongChainNeedsAFewArrays(@TempDir Path scratch) throws IOException {
    // Rewriting would make the chain one loop, and leave nothing to plan.
    Program.trace(BufferReuseTest::chain, INPUT).save(scratch.resolve("chain"));
    Program program = Program.loader().withoutRewriting().load(scratch.resolve("chain"));
    program.run(INPUT);
    assertAllocatesLessThan(5 * Float.BYTES * INPUT.numel(), () -> program.run(INPUT));
  }

  @Test
  void randomGraphsOfViewsAndWritesGiveWhatEagerCallsDo() {
    List<BinaryOperator<Tensor>> steps =
        List.of(
            (a, b) -> a.add(b).tanh(),
            (a, b) -> a.mm(b).tanh(),
            (a, b) -> a.t(),
            (a, b) -> a.contiguous(),
            (a, b) -> a.reshape(-1).view(128, 128),
            (a, b) -> a.mul_(b.sigmoid()),
            (a, b) -> b.negOut(a),
            (a, b) -> Ops.cat(List.of(a, b)).chunk(2).get(1),
            (a, b) -> a.sort().values(),
            (a, b) -> a.toSparse().toDense(),
            (a, b) -> a.zerosLike().add_(b));
    for (int seed = 0; seed < 40; seed++) {
      long[] choices = new Random(seed).longs(90, 0, 1000).toArray();
      UnaryOperator<List<Tensor>> function =
          inputs -> {
            List<Tensor> values = new ArrayList<>(inputs);
            for (int i = 0; i < choices.length; i += 3) {
              values.add(
                  steps
                      .get((int) choices[i] % steps.size())
                      .apply(
                          values.get((int) choices[i + 1] % values.size()),
                          values.get((int) choices[i + 2] % values.size())));
            }
            return List.of(
                values.get(0),
                values.get(10),
                values.get(25),
                values.get(30),
                chain(values.get(29)));
          };
      Program program = Program.trace(function, List.of(INPUT));
      List<Tensor> first = program.run(INPUT.clone());
      program.run(INPUT.neg());
      Results.assertClose(first, function.apply(List.of(INPUT.clone())));
    }
  }

  @Test
  void whatAnInterceptorKeepsStaysAsItWas() {
    Program program = Program.trace(x -> chain(x.exp()).add(1).add(1), INPUT);
    List<Tensor> kept = new ArrayList<>();
    try (var scope =
        Interceptor.install(
            call -> {
              kept.addAll(call.tensors());
              return call.proceed();
            })) {
      program.run(INPUT);
    }
    assertThat(kept.get(2).toFloatArray()).isEqualTo(INPUT.exp().neg().toFloatArray());
  }

  @Test
  void soDoesWhatOneKeepsThatClosesItsOwnScope() {
    Program program = Program.trace(x -> x.neg().neg().exp(), INPUT);
    List<Tensor> kept = new ArrayList<>();
    Scope[] scope = new Scope[1];
    scope[0] =
        Interceptor.install(
            call -> {
              kept.add((Tensor) call.proceed());
              scope[0].close();
              return kept.get(0);
            });
    program.run(INPUT);
    assertThat(kept.get(0).toFloatArray()).isEqualTo(INPUT.neg().toFloatArray());
  }

  @Test
  void whatAUsersKernelKeepsStaysAsItWas() {
    Program.trace(x -> chain(FixtureOps.keep(x.neg()).exp()), INPUT).run(INPUT);
    assertThat(Extended.KEPT.get().toFloatArray()).isEqualTo(INPUT.neg().toFloatArray());
  }

  @Test
  void whatGradientsKeepStaysAsItWas() {
    Tensor leaf = INPUT.clone().requireGrad();
    Program.trace(x -> chain(x.mul(Ops.full(x.shape(), 3.0)).exp()).sum(), INPUT)
        .run(leaf)
        .get(0)
        .backward();
    Results.assertClose(leaf.grad(), INPUT.mul(3).exp().mul(3));
  }
}
