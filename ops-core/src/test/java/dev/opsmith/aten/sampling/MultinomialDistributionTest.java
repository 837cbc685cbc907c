package dev.opsmith.aten.sampling;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.aten.sampling.ChiSquare.assertFollows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sampling.RowSampler.Algorithm;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
final class MultinomialDistributionTest {
  /** Draws from many rows, {@code perRow} at a time, having checked which algorithm that takes. */
  private static Tensor draw(Algorithm algorithm, Tensor row, int rows, int perRow) {
    boolean replacement = algorithm == Algorithm.TREE || algorithm == Algorithm.ALIAS;
    assertThat(Algorithm.choose((int) row.size(0), perRow, replacement)).isEqualTo(algorithm);
    return Rows.repeat(row, rows).multinomial(perRow, replacement, Generator.seeded(7));
  }

  /**
   * The first draws of many rows. The race is reached by padding with weights that hardly count.
   */
  private static long[] firstDraws(
      Algorithm algorithm, DType dtype, double a, double b, double least) {
    Tensor row = Rows.of(dtype, a, b, 0, least, least, least);
    int perRow = algorithm == Algorithm.ALIAS || algorithm == Algorithm.EXPONENTIAL_KEYS ? 5 : 2;
    return Rows.column(draw(algorithm, row, 20_000, perRow), 0);
  }

  @Test
  void theTestItselfNoticesAOnePercentBias() {
    long[] draws =
        Rows.of(DType.FLOAT64, 0.51, 0.49)
            .multinomial(200_000, true, Generator.seeded(1))
            .toLongArray();

    assertThat(ChiSquare.pValue(draws, new double[] {1, 1})).isLessThan(1e-9);
  }

  @Test
  void sharesLandNearTheWeights() {
    double[] weights = {0.5, 0.2, 0.2, 0.1};
    long[] draws =
        Rows.of(DType.FLOAT32, weights)
            .multinomial(200_000, true, Generator.seeded(1))
            .toLongArray();

    for (int i = 0; i < weights.length; i++) {
      long position = i;
      assertThat((double) Arrays.stream(draws).filter(draw -> draw == position).count() / 200_000)
          .isWithin(0.005)
          .of(weights[i]);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TREE, 3, 30000, 1",
    "TREE, 27, 30000, 2",
    "TREE, 530, 5000, 16",
    "TREE, 20011, 500, 600",
    "ALIAS, 2, 1, 50000",
    "ALIAS, 27, 2000, 30",
    "ALIAS, 31, 3, 300001",
    "ALIAS, 1024, 1, 200000",
    "ALIAS, 20011, 2, 400000",
    "ALIAS, 70001, 1, 2000003"
  })
  void drawsWithReplacementFollowTheWeights(Algorithm algorithm, int length, int rows, int perRow) {
    double[] weights = Rows.random(length, length);
    for (DType dtype : new DType[] {DType.FLOAT32, DType.FLOAT64}) {
      assertFollows(draw(algorithm, Rows.of(dtype, weights), rows, perRow).toLongArray(), weights);
    }
  }

  @ParameterizedTest
  @CsvSource({"TREE, 2", "ALIAS, 8"})
  void neighbouringDrawsAndRowsAreIndependent(Algorithm algorithm, int perRow) {
    double[] weights = {5, 2, 2, 1};
    long[] draws = draw(algorithm, Rows.of(DType.FLOAT32, weights), 40_000, perRow).toLongArray();
    double[] joint =
        IntStream.range(0, 16).mapToDouble(i -> weights[i / 4] * weights[i % 4]).toArray();

    for (int distance : new int[] {1, perRow}) {
      assertFollows(
          IntStream.range(0, 20_000)
              .mapToLong(i -> draws[2 * i * perRow] * 4 + draws[2 * i * perRow + distance])
              .toArray(),
          joint);
    }
  }

  /**
   * Four such draws share a random number, and the rare weight lies within one cell of the guide.
   */
  @Test
  void manyDrawsOfFewAreIndependentAndReachARareWeight() {
    double[] weights = {5, 2, 0, 3, 0.001};
    long[] draws =
        draw(Algorithm.ALIAS, Rows.of(DType.FLOAT64, weights), 1, 1_000_000).toLongArray();
    // Four standard deviations.
    assertThat((double) Arrays.stream(draws).filter(draw -> draw == 4).count())
        .isWithin(40)
        .of(100);
    double[] joint =
        IntStream.range(0, 25).mapToDouble(i -> weights[i / 5] * weights[i % 5]).toArray();
    for (int distance : new int[] {1, 2, 3, 4}) {
      assertFollows(
          IntStream.range(0, 100_000)
              .mapToLong(i -> draws[8 * i] * 5 + draws[8 * i + distance])
              .toArray(),
          joint);
    }
  }

  /** The live weights are spread over the row, or put in one cell of it. */
  @ParameterizedTest
  @CsvSource({
    "SHRINKING_TREE, 6, 1, 3",
    "SHRINKING_TREE, 100, 16, 5",
    "SHRINKING_TREE, 9000, 1700, 4",
    "EXPONENTIAL_KEYS, 6, 1, 5"
  })
  void theOrderWithoutReplacementIsThatOfDrawingOneByOne(
      Algorithm algorithm, int length, int spacing, int perRow) {
    double[] live = {8, 1, 3, 0.5, 2};
    double[] weights = new double[length];
    Arrays.setAll(
        weights, i -> i % spacing == 0 && i / spacing < live.length ? live[i / spacing] : 0);
    double[] orders = new double[(int) Math.pow(live.length, perRow)];
    Arrays.setAll(orders, order -> probabilityOfOrder(live, order, perRow));

    for (DType dtype : new DType[] {DType.FLOAT32, DType.FLOAT64}) {
      long[] draws = draw(algorithm, Rows.of(dtype, weights), 30_000, perRow).toLongArray();
      long[] drawnOrders = new long[30_000];
      for (int i = draws.length - 1; i >= 0; i--) {
        assertThat(weights[(int) draws[i]]).isGreaterThan(0);
        drawnOrders[i / perRow] = drawnOrders[i / perRow] * live.length + draws[i] / spacing;
      }
      assertFollows(drawnOrders, orders);
    }
  }

  private static double probabilityOfOrder(double[] weights, int order, int draws) {
    double[] left = weights.clone();
    double probability = 1;
    for (int i = 0, digits = order; i < draws; i++, digits /= weights.length) {
      probability *= left[digits % weights.length] / Arrays.stream(left).sum();
      left[digits % weights.length] = 0;
    }
    return probability;
  }

  @ParameterizedTest
  @CsvSource({"SHRINKING_TREE, 100", "EXPONENTIAL_KEYS, 3"})
  void everyNonZeroWeightIsDrawnOnceFromTheLargestToTheSmallest(Algorithm algorithm, int spacing) {
    double[][] ladders = {
      {1e-45, 1e-28, 1e-10, 1e10, 3e38, 3e38}, {Double.MIN_VALUE, 1e-300, 1, 1e280, 1e308, 1e308}
    };
    for (double[] ladder : ladders) {
      int step = spacing / 2;
      double[] weights = new double[ladder.length * step];
      Arrays.setAll(weights, i -> i % step == 0 ? ladder[i / step] : 0);
      Tensor draws =
          draw(
              algorithm,
              Rows.of(ladder[0] < 1e-50 ? DType.FLOAT64 : DType.FLOAT32, weights),
              200,
              6);

      assertThat(Arrays.stream(Rows.column(draws, 0)).distinct().boxed().toList())
          .containsExactly(4L * step, 5L * step);
      for (int column = 2; column < 6; column++) {
        assertThat(Arrays.stream(Rows.column(draws, column)).distinct().boxed().toList())
            .containsExactly((5L - column) * step);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void weightsWhoseSumOverflowsAreEven(Algorithm algorithm) {
    assertFollows(firstDraws(algorithm, DType.FLOAT32, 3e38, 3e38, 1), new double[] {1, 1});
    assertFollows(firstDraws(algorithm, DType.FLOAT64, 1e308, 1e308, 1), new double[] {1, 1});
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void subnormalWeightsKeepTheirProportions(Algorithm algorithm) {
    double[] proportions = {1, 3, 0, 1, 1, 1};
    double least = Float.MIN_VALUE;
    assertFollows(firstDraws(algorithm, DType.FLOAT32, least, 3 * least, least), proportions);
    least = Double.MIN_VALUE;
    assertFollows(firstDraws(algorithm, DType.FLOAT64, least, 3 * least, least), proportions);
  }

  @Test
  void aFloat32CellMayOverflow() {
    double[] weights = new double[64];
    Arrays.setAll(weights, i -> i % 16 == 0 ? 3e38 : 0);

    assertFollows(
        draw(Algorithm.TREE, Rows.of(DType.FLOAT32, weights), 5000, 2).toLongArray(), weights);
    assertFollows(
        draw(Algorithm.ALIAS, Rows.of(DType.FLOAT32, weights), 1, 10_000).toLongArray(), weights);
  }

  @ParameterizedTest
  @CsvSource({"TREE, 20000, 1", "SHRINKING_TREE, 20000, 1", "ALIAS, 1, 20000"})
  void aZeroIsNeverDrawn(Algorithm algorithm, int rows, int perRow) {
    Tensor draws = draw(algorithm, Rows.of(DType.FLOAT32, 0, 1e-45, -0.0), rows, perRow);

    assertThat(Arrays.stream(draws.toLongArray()).distinct().toArray()).isEqualTo(new long[] {1});
  }

  @ParameterizedTest
  @CsvSource({"TREE, 250, 4000", "ALIAS, 1, 1000000"})
  void aLongLightTailGetsItsShare(Algorithm algorithm, int rows, int perRow) {
    double[] weights = new double[128_001];
    Arrays.fill(weights, 2.5e-8);
    weights[0] = 1;

    long[] draws = draw(algorithm, Rows.of(DType.FLOAT32, weights), rows, perRow).toLongArray();

    // Four standard deviations.
    assertThat((double) Arrays.stream(draws).filter(draw -> draw > 0).count())
        .isWithin(226)
        .of(3190);
  }

  @ParameterizedTest
  @CsvSource({"TREE, 100000", "SHRINKING_TREE, 100000", "ALIAS, 700000"})
  void beyondTwoToTheTwentyFourEveryCategoryCanBeDrawn(Algorithm algorithm, int count) {
    long length = (1 << 24) + (1 << 22) + 1;
    Tensor ones = Tensor.of(new float[] {1}).asStrided(new long[] {length}, new long[] {0});
    double[] shares = new double[20];
    Arrays.fill(shares, 1);

    // Each fifth of the row, and each remainder by four, which float32 positions would lose.
    long[] draws = draw(algorithm, ones, 1, count).toLongArray();
    assertFollows(
        LongStream.of(draws).map(draw -> draw * 5 / length * 4 + draw % 4).toArray(), shares);
  }
}
