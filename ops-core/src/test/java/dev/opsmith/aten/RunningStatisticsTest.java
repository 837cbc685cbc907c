package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.testing.TensorAssertions.assertClose;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Generator;
import dev.opsmith.Gradients;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Models;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RunningStatisticsTest {
  private final Tensor batch = Ops.randn(new long[] {4, 3, 20}, Generator.seeded(1)).mul(3).add(5);
  private final Tensor mean = Ops.zeros(3);
  private final Tensor variance = Ops.ones(3);

  @Test
  void batchNormMovesThemOnlyWhenTraining() {
    normalize(batch, false);
    Operators.get("aten::batch_norm")
        .call(batch, null, null, mean, variance, false, 0.25, 1e-5, false);
    assertThat(mean.storage().version()).isEqualTo(Ops.zeros(3).storage().version());

    normalize(batch.clone().requireGrad(), true);
    assertClose(mean, batch.mean(0, 2).mul(0.25));
    assertClose(variance, batch.var(new long[] {0, 2}).mul(0.25).add(0.75));
    assertThat(mean.requiresGrad()).isFalse();
  }

  @Test
  void instanceNormAveragesThoseOfTheItems() {
    Ops.instanceNorm(batch, null, null, mean, variance, true, 0.25, 1e-5, false);
    assertClose(mean, batch.mean(0, 2).mul(0.25));
    assertClose(variance, batch.var(new long[] {2}).mean(0).mul(0.25).add(0.75));
  }

  @Test
  void aGradientThatSavedThemNoticesTheWrite() {
    Tensor loss = Ops.ones(3).requireGrad().mul(mean).sum();
    normalize(batch, false);
    loss.backward();
    normalize(batch, true);
    assertThat(assertThrows(IllegalStateException.class, loss::backward))
        .hasMessageThat()
        .contains("changed in place");
  }

  @Test
  void aRefusedCallChangesNeither() {
    assertRefused(
        () ->
            Ops.batchNorm(batch, null, null, mean, Ops.ones(1).expand(3), true, 0.25, 1e-5, false),
        "aten::batch_norm");
    assertClose(mean, Ops.zeros(3));
  }

  @Test
  void runsOfAProgramThatTrainsTakeTurns() throws IOException {
    Program program = Program.load(Models.file("batch-norm.pt2"));
    Program sharing = program.withWeights(Map.of("bias", Ops.ones(3)));
    IntStream.range(0, 400).parallel().forEach(i -> (i % 2 == 0 ? program : sharing).run(batch));
    assertClose(
        program.weights().get("running_mean"),
        batch.mean(0, 2).mul(1 - Math.pow(1 - 1e-3, 400)),
        1e-4,
        0);
  }

  @Test
  void aDecomposedModelLearnsThemAndKeepsNoHistoryInThem() throws IOException {
    Tensor running = Ops.zeros(3);
    Tensor weight = Ops.ones(3).requireGrad();
    Program program =
        Program.load(Models.file("batch-norm-core.pt2"))
            .withWeights(Map.of("running_mean", running, "weight", weight));
    for (int step = 0; step < 2; step++) {
      Gradients.backwardAndFree(program.run(batch.clone().requireGrad()).get(0).square().mean());
    }
    assertClose(running, batch.mean(0, 2).mul(1 - 0.999 * 0.999));
    assertThat(running.requiresGrad()).isFalse();
  }

  @Test
  void aBufferThatIsWrittenBackGetsNoHistory() throws IOException {
    Program delay = Program.load(Models.file("delay-core.pt2"));
    Map<String, Tensor> buffers = delay.weights();
    Tensor input = buffers.values().iterator().next().onesLike().requireGrad();
    delay.withWeights(buffers).run(input.clone());
    assertThat(buffers.values().stream().filter(Tensor::requiresGrad).toList()).isEmpty();
  }

  private Tensor normalize(Tensor input, boolean training) {
    return Ops.batchNorm(input, null, null, mean, variance, training, 0.25, 1e-5, false);
  }
}
