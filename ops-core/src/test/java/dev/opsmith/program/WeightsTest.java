package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WeightsTest {
  @TempDir Path folder;
  private final Tensor rows = Ops.randn(new long[] {40, 3}, Generator.seeded(1));

  @Test
  void theyAreCopiesUnderPyTorchsNamesAlsoAfterSaving() throws IOException {
    Program mlp = load("mlp.pt2");
    Tensor before = run(mlp);
    mlp.weights().values().forEach(each -> each.fill_(0));
    assertClose(run(mlp), before, 0, 0);
    assertThat(saved(mlp).weights().keySet())
        .containsExactly("0.weight", "0.bias", "2.weight", "2.bias")
        .inOrder();
  }

  @Test
  @SuppressWarnings("try")
  void givenTensorsGetGradientsAndTheirLaterWritesAreSeen() throws IOException {
    Program mlp = load("mlp.pt2");
    Tensor before = run(mlp);
    Tensor bias = mlp.weights().get("2.bias").requireGrad();
    Tensor weight = Ops.zeros(9, 2).slice(0, 5L).t().copy_(mlp.weights().get("2.weight"));
    Program tuned = mlp.withWeights(Map.of("2.bias", bias, "2.weight", weight));
    assertClose(run(tuned), before);

    run(tuned).sum().backward();
    assertClose(bias.grad(), bias.fullLike(40));
    try (var scope = Gradients.disable()) {
      bias.fill_(7);
    }
    weight.fill_(0);
    assertClose(run(tuned), before.fullLike(7));
    assertClose(run(saved(tuned)), before.fullLike(7));
    assertClose(run(mlp), before, 0, 0);
    assertThat(tuned.weights().get("2.bias").requiresGrad()).isFalse();
  }

  @Test
  void aLargeGivenMatrixIsNeverKeptPacked() {
    Tensor input = Ops.ones(8, 64);
    Tensor ones = Ops.ones(64, 64);
    Program traced = Program.trace(x -> x.mm(ones), input);
    float[] values = new float[64 * 64];
    Program program =
        traced.withWeights(
            Map.of(traced.weights().keySet().iterator().next(), Tensor.wrap(values, 64, 64)));
    assertClose(program.run(input).get(0), input.zerosLike());
    Arrays.fill(values, 1);
    assertClose(program.run(input).get(0), input.fullLike(64));
  }

  @Test
  void tiedWeightsStayTied() throws IOException {
    Program tied = load("tied.pt2");
    Map<String, Tensor> weights = tied.weights();
    assertThat(weights.get("table.weight")).isSameInstanceAs(weights.get("head.weight"));
    assertClose(
        tied.withWeights(Map.of("table.weight", Ops.ones(6, 4))).weights().get("head.weight"),
        Ops.ones(6, 4));

    Tensor trained = Ops.ones(6, 4).requireGrad();
    Program resumed =
        tied.withWeights(Map.of("table.weight", trained, "head.weight", Ops.ones(6, 4)));
    resumed.run(Tensor.of(new long[] {1, 2}), Ops.ones(4)).get(0).sum().backward();
    assertThat(trained.grad()).isNotNull();
    assertRefused(
        () -> tied.withWeights(Map.of("table.weight", trained, "head.weight", Ops.zeros(6, 4))),
        "are tied");
  }

  @Test
  void mistakesAreRefusedWithTheNearestNames() throws IOException {
    Program mlp = load("mlp.pt2");
    assertRefused(
        () -> mlp.withWeights(Map.of("2.wieght", rows)), "'2.wieght'", "[2.weight, 0.weight");
    assertRefused(
        () -> mlp.withWeights(Map.of("2.bias", Ops.ones(4))),
        "'2.bias'",
        "[2]",
        "fits are [0.bias]");
    assertRefused(
        () -> mlp.withWeights(Map.of("2.bias", Ops.ones(2).to(DType.FLOAT64))),
        "float64",
        "float32");
    assertRefused(
        () -> mlp.withWeights(Map.of("2.bias", Ops.ones(2).to(Device.META))), "on the CPU");
  }

  private Tensor run(Program program) {
    return program.run(rows).get(0);
  }

  private Program saved(Program program) throws IOException {
    program.save(folder.resolve("saved"));
    return Program.load(folder.resolve("saved"));
  }

  private static Program load(String name) throws IOException {
    return Program.load(Models.file(name));
  }
}
