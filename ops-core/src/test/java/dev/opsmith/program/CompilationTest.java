package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Allocations.assertAllocatesLessThan;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.program.compile.Steps;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The steps that are left of some calls once they have been compiled. */
final class CompilationTest {
  private static final Tensor X = noise(5, 32);
  private static final Tensor WEIGHT = noise(32, 32);
  private static final Tensor BIAS = noise(32);

  private static Tensor noise(long... shape) {
    return Ops.randn(shape, Generator.seeded(shape.length));
  }

  private static List<String> stepsOf(UnaryOperator<Tensor> function, Tensor input) {
    Program program = Program.trace(function, input);
    return Steps.of(
        () ->
            Results.assertClose(program.run(input.clone()).get(0), function.apply(input.clone())));
  }

  @Test
  void pointwiseCallsOfAnyLibraryBecomeOneLoop() {
    assertThat(stepsOf(x -> FixtureOps.gentle(x.sub(1)).mul(x), X))
        .containsExactly("loop(add.Tensor, fixture::gentle, mul.Tensor)");
  }

  @Test
  void aProductTakesItsBiasItsActivationAndAResidual() {
    assertThat(stepsOf(x -> x.matmul(WEIGHT).add(BIAS).gelu().add(x), X))
        .containsExactly("linear + loop(gelu, add.Tensor)");
  }

  @Test
  void aUsersKernelCanTakeTheEpilogue() {
    assertThat(stepsOf(x -> FixtureOps.doubledInParts(x).add(1).mul(x), BIAS))
        .containsExactly("fixture::doubled_in_parts + loop(add.Tensor, mul.Tensor)");
  }

  @Test
  void constantsAreFoldedAndDeadOrRepeatedCallsGo() {
    assertThat(
            stepsOf(
                x -> {
                  x.cumsum(0).sum();
                  return Ops.cat(List.of(x.softmax(0), x.clone().softmax(0), WEIGHT.t().exp()));
                },
                X))
        .containsExactly("softmax.int", "cat")
        .inOrder();
  }

  @Test
  void anUntaggedOperatorRunsAsWrittenEachTimeAndTheRestIsTypedAfterIt() {
    assertThat(
            stepsOf(
                x -> {
                  FixtureOps.keep(BIAS);
                  return FixtureOps.keep(BIAS).add(x).tanh();
                },
                X))
        .containsExactly(
            "fixture::keep as written", "fixture::keep as written", "loop(add.Tensor, tanh)")
        .inOrder();
  }

  @Test
  void aShapeThatDependsOnTheDataIsTypedInEachRun() {
    UnaryOperator<Tensor> function = x -> x.maskedSelect(x.gt(0)).exp().add(1);
    Program program = Program.trace(function, X);
    for (Tensor input : List.of(X, X.sub(1), X.abs().neg())) {
      Results.assertClose(program.run(input).get(0), function.apply(input));
    }
    assertThat(Steps.of(() -> program.run(X))).contains("loop(exp, add.Tensor)");
  }

  @Test
  void assertionsAndRandomCallsStay() {
    Program checked =
        Program.trace(
            x -> {
              Ops.Internal.assertAsync(x.lt(9).all(), "too large");
              return x.neg();
            },
            X);
    checked.run(X);
    assertRefused(() -> checked.run(X.add(20)), "too large", "in the step");

    Program random =
        Program.trace(x -> Ops.rand(new long[] {8}).sub(Ops.rand(new long[] {8})).add(x.sum()), X);
    assertThat(random.run(X).get(0).toFloatArray())
        .isNotEqualTo(random.run(X).get(0).toFloatArray());
  }

  @Test
  void aCallThatRefusesItsConstantsIsNamed() {
    Program program =
        Program.trace(x -> x.add(BIAS.indexSelect(0, Tensor.of(new long[] {1})).sum()), X);
    Map<String, Tensor> weights = program.weights();
    weights.values().stream()
        .filter(each -> each.dtype() == DType.INT64)
        .forEach(each -> each.fill_(99));
    Program spoiled = SavedProgramTest.sent(program.withWeights(weights));
    assertRefused(() -> spoiled.run(X), "aten::index_select", "99", "in the step");
  }

  @Test
  void aRefusedRunMakesNoLaterWrite() {
    Program program =
        Program.trace(
            inputs -> {
              Tensor rows = Ops.embedding(WEIGHT, inputs.get(0));
              inputs.get(1).add_(1);
              return List.of(rows.sigmoid());
            },
            List.of(Tensor.of(new long[] {1}), Ops.zeros(1)));
    Tensor counter = Ops.zeros(1);

    assertRefused(() -> program.run(Tensor.of(new long[] {99}), counter), "aten::embedding");
    assertThat(counter.getDouble(0)).isEqualTo(0);
  }

  @Test
  void aCopyWhoseStorageIsAddressedStays() {
    Program program =
        Program.trace(
            x -> x.clone().asStrided(new long[] {2}, new long[] {1}, 0L).mul(2), Ops.zeros(2));
    assertThat(program.run(Ops.arange(4.0).narrow(0, 2, 2)).get(0).toFloatArray())
        .isEqualTo(new float[] {4, 6});
  }

  @Test
  void batchNormIsFoldedAndImagesStayChannelsLast() {
    Tensor filters = noise(16, 16, 3, 3).div(12);
    Tensor channels = noise(16).abs().add(1);
    UnaryOperator<Tensor> layer =
        x ->
            Ops.batchNorm(
                    Ops.conv2d(x, filters),
                    channels,
                    channels,
                    channels,
                    channels,
                    false,
                    0.1,
                    1e-3,
                    false)
                .relu_();
    List<String> steps =
        stepsOf(
            x -> layer.apply(layer.apply(x).maxPool2d(new long[] {2})).mean(new long[] {2, 3}),
            noise(2, 16, 12, 12));

    assertThat(steps.stream().filter(step -> !step.equals("permute")).toList())
        .containsExactly(
            "clone",
            "opsmith::_convolution_nhwc + loop(relu)",
            "opsmith::_max_pool_nhwc",
            "opsmith::_convolution_nhwc + loop(relu)",
            "mean.dim")
        .inOrder();
  }

  @Test
  void spelledOutLayersArePutTogether() {
    assertThat(
            stepsOf(
                x -> {
                  Tensor centred = x.sub(x.mean(new long[] {-1}, true));
                  return BIAS.mul(
                          centred.div(centred.pow(2).mean(new long[] {1}, true).add(1e-6).sqrt()))
                      .add(BIAS);
                },
                X))
        .containsExactly("layer_norm");
    assertThat(
            stepsOf(
                x -> x.matmul(x.transpose(-1, -2)).div(Math.sqrt(8)).softmax(-1).matmul(x),
                noise(2, 3, 5, 8)))
        .contains("scaled_dot_product_attention");
  }

  @Test
  void aWriteToAWeightIsSeenAfterItWasFolded() {
    Program program = Program.trace(x -> x.add(BIAS.exp()), X);
    program.run(X);
    try (var scope =
        Interceptor.install(
            call -> {
              if (call.operator().name().equals("aten::exp")) {
                call.tensors().get(0).zero_();
              }
              return call.proceed();
            })) {
      program.run(X);
    }

    Results.assertClose(program.run(X).get(0), X.add(1));
  }

  @Test
  void aWarmRunAllocatesLittleMoreThanItsOutput() {
    Tensor input = noise(2048, 32);
    Program program =
        Program.trace(
            x -> Ops.cat(List.of(Ops.cat(List.of(x, x)), x)).narrow(0, 1, 2048).clone(), input);
    program.run(input);

    assertAllocatesLessThan(input.numel() * Float.BYTES * 5 / 4, () -> program.run(input));
  }

  @Test
  void moreShapesThanArePlannedForStillGiveTheRightResults() {
    UnaryOperator<Tensor> function = x -> Ops.linear(x, WEIGHT.mul(2), BIAS).tanh().softmax(1);
    Program program = Program.trace(function, X, 0);
    IntStream.range(0, 400)
        .parallel()
        .forEach(
            i -> {
              Tensor input = noise(1 + i % 150, 32);
              Results.assertClose(program.run(input).get(0), function.apply(input));
            });
  }
}
