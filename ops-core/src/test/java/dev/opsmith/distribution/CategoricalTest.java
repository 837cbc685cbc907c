package dev.opsmith.distribution;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static java.lang.Math.log;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sampling.ChiSquare;
import org.junit.jupiter.api.Test;

final class CategoricalTest {
  private static final double NEVER = Double.NEGATIVE_INFINITY;

  @Test
  void probabilitiesAndLogitsDescribeOneDistribution() {
    Categorical[] forms = {
      Categorical.fromProbabilities(Tensor.of(new double[] {2, 1, 0, 1})),
      Categorical.fromProbabilities(Tensor.of(new double[] {1.6e308, 0.8e308, -0.0, 0.8e308})),
      Categorical.fromLogits(Tensor.of(new double[] {1000 + log(2), 1000, NEVER, 1000}))
    };
    for (Categorical form : forms) {
      assertThat(form.probabilities().toDoubleArray())
          .usingTolerance(1e-12)
          .containsExactly(0.5, 0.25, 0, 0.25)
          .inOrder();
      assertThat(form.entropy().toDoubleArray()[0]).isWithin(1e-12).of(1.5 * log(2));
      double[] logs = form.logProbability(Tensor.of(new long[] {1, 2})).toDoubleArray();
      assertThat(logs[0]).isWithin(1e-12).of(log(0.25));
      assertThat(logs[1]).isNegativeInfinity();
      ChiSquare.assertFollows(
          form.sample(20_000, Generator.seeded(1)).toLongArray(), new double[] {2, 1, 0, 1});
    }
  }

  @Test
  void logProbabilitiesKeepTheirPrecisionAtBothEnds() {
    double[] logs =
        Categorical.fromLogits(Tensor.of(new double[] {0, -50, -2000}))
            .logProbability(Tensor.of(new int[] {0, 2}))
            .toDoubleArray();

    assertThat(logs[0]).isWithin(1e-36).of(-Math.exp(-50));
    assertThat(logs[1]).isEqualTo(-2000);
  }

  @Test
  void leadingDimensionsAreABatch() {
    Categorical batch =
        Categorical.fromProbabilities(
            Tensor.of(new float[] {1, 0, 0, 1, 0, 2, 3, 0, 0, 1, 1, 0}, 2, 3, 2));
    Tensor draws = batch.sample(2);

    assertThat(batch.sample().shape()).isEqualTo(new long[] {2, 3});
    assertThat(draws.shape()).isEqualTo(new long[] {2, 2, 3});
    assertThat(draws.toLongArray()).isEqualTo(new long[] {0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0});
    assertThat(batch.logProbability(draws).toDoubleArray()).isEqualTo(new double[12]);
    assertThat(batch.logProbability(Tensor.of(new long[] {0})).toDoubleArray())
        .isEqualTo(new double[] {0, NEVER, NEVER, 0, NEVER, 0});
    assertThat(batch.entropy().dtype()).isEqualTo(DType.FLOAT32);
    assertThat(batch.entropy().shape()).isEqualTo(new long[] {2, 3});
  }

  @Test
  void badInputIsRefused() {
    Categorical two = Categorical.fromLogits(Tensor.of(new float[4], 2, 2));

    assertRefused(
        () -> Categorical.fromProbabilities(Tensor.of(new float[] {1, 1, 1, -0.1f}, 2, 2)),
        "row 1, position 1 is -0.1");
    assertRefused(
        () -> Categorical.fromProbabilities(Tensor.of(new float[2])), "row 0 allows no category");
    assertRefused(
        () -> Categorical.fromLogits(Tensor.of(new double[] {Double.NaN})), "logit", "NaN");
    assertRefused(
        () -> Categorical.fromLogits(Tensor.of(new double[] {NEVER})), "allows no category");
    assertRefused(() -> Categorical.fromLogits(Tensor.of(new int[2])), "int32");
    assertRefused(() -> two.logProbability(Tensor.of(new long[] {2})), "no position 2 among 2");
    assertRefused(() -> two.logProbability(Tensor.of(new long[3])), "[3] and [2]");
    assertRefused(() -> two.logProbability(Tensor.of(new float[2])), "float32");
  }
}
