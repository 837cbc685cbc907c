package dev.opsmith.extra;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sampling.ChiSquare;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernels")
final class TokenSamplingTest {
  /** The textbook way, which sorts the vocabulary. */
  private static double[] weightsOf(
      double[] logits, double temperature, int topK, double topP, double minP) {
    double[] ranked =
        Arrays.stream(logits).map(logit -> -logit).sorted().map(logit -> -logit).toArray();
    DoubleUnaryOperator weight = logit -> Math.exp((logit - ranked[0]) / temperature);
    double kth = ranked[topK == 0 ? ranked.length - 1 : Math.min(topK, ranked.length) - 1];
    double total = Arrays.stream(ranked).filter(logit -> logit >= kth).map(weight).sum();
    int last = 0;
    for (double mass = 1; last < ranked.length - 1 && mass < topP * total; ) {
      mass += weight.applyAsDouble(ranked[++last]);
    }
    double least = Math.max(kth, ranked[last]);
    return Arrays.stream(logits)
        .map(
            logit ->
                logit >= least && weight.applyAsDouble(logit) >= minP
                    ? weight.applyAsDouble(logit)
                    : 0)
        .toArray();
  }

  private static long[] draw(
      Tensor logits, int rows, double temperature, int topK, double topP, double minP) {
    return OpsmithOps.sampleToken(
            logits.expand(rows, -1), temperature, topK, topP, minP, Generator.seeded(7))
        .toLongArray();
  }

  @ParameterizedTest
  @CsvSource({
    "9, 1, 0, 1, 0",
    "9, 0.5, 0, 1, 0",
    "60, 2, 5, 1, 0",
    "60, 1, 99, 1, 0",
    "60, 1.5, 0, 0.8, 0",
    "60, 1, 0, 1, 0.1",
    "300, 1.3, 40, 0.9, 0.05"
  })
  void drawsFollowTheFilteredDistribution(
      int length, double temperature, int topK, double topP, double minP) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.BFLOAT16)) {
      Tensor logits = Ops.randn(new long[] {length}, Generator.seeded(length)).to(dtype);
      logits.get(1).fill_(Double.NEGATIVE_INFINITY);
      ChiSquare.assertFollows(
          draw(logits, 20_000, temperature, topK, topP, minP),
          weightsOf(logits.toDoubleArray(), temperature, topK, topP, minP));
    }
  }

  @Test
  void tiesStayTogetherAndHugeLogitsDoNotOverflow() {
    ChiSquare.assertFollows(
        draw(Tensor.of(new float[] {0f, -1, -0f, -2}), 2000, 1, 1, 1, 0),
        new double[] {1, 0, 1, 0});
    ChiSquare.assertFollows(
        draw(Tensor.of(new float[] {3e38f, -3e38f, 3e38f}), 2000, 1e-30, 0, 0.9, 0),
        new double[] {1, 0, 1});
  }

  @Test
  void eachSettingCanLeaveOnlyTheBestToken() {
    Tensor logits = Tensor.of(new float[] {1, 3, 2.9f});

    for (long[] draws :
        List.of(
            draw(logits, 99, 0, 0, 1, 0),
            draw(logits, 99, 1e-300, 0, 1, 0),
            draw(logits, 99, 1, 1, 1, 0),
            draw(logits, 99, 1, 0, 0, 0),
            draw(logits, 99, 1, 0, 1, 1))) {
      assertThat(Arrays.stream(draws).distinct().toArray()).isEqualTo(new long[] {1});
    }
    assertThat(OpsmithOps.sampleToken(Ops.ones(2, 0, 5)).shape()).isEqualTo(new long[] {2, 0});
  }

  @Test
  void badArgumentsAreRefusedByName() {
    Tensor logits = Ops.ones(3);
    Map<String, Executable> calls =
        Map.of(
            "temperature",
            () -> draw(logits, 1, -1, 0, 1, 0),
            "top_k",
            () -> draw(logits, 1, 1, -1, 1, 0),
            "top_p",
            () -> draw(logits, 1, 1, 0, 2, 0),
            "min_p",
            () -> draw(logits, 1, 1, 0, 1, Double.NaN),
            "NaN",
            () -> draw(logits.neg().log(), 1, 0, 0, 1, 0),
            "-Infinity",
            () -> draw(logits.mul(0).log(), 1, 1, 0, 1, 0));

    calls.forEach(
        (cause, call) ->
            assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains(cause));
  }
}
