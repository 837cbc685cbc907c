package dev.opsmith.aten.sampling;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sampling.RowSampler.Algorithm;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
final class MultinomialTest {
  private static final Tensor THREE = Tensor.of(new float[] {1, 2, 3});

  @Test
  void theResultIsInt64AndDistinctByDefault() {
    Tensor draws = THREE.multinomial(3);

    assertThat(draws.dtype()).isEqualTo(DType.INT64);
    assertThat(draws.shape()).isEqualTo(new long[] {3});
    assertThat(draws.toLongArray()).asList().containsExactly(0L, 1L, 2L);
  }

  @Test
  void eachRowOfABatchHasItsOwnWeights() {
    Tensor draws = Tensor.of(new double[] {0, 1, 1, 0, 0, 5}, 3, 2).multinomial(2, true);

    assertThat(draws.shape()).isEqualTo(new long[] {3, 2});
    assertThat(draws.toLongArray()).isEqualTo(new long[] {1, 1, 0, 0, 1, 1});
    assertThat(Tensor.zeros(DType.FLOAT32, 0, 4).multinomial(2).shape())
        .isEqualTo(new long[] {0, 2});
  }

  /**
   * The build runs this with vectors and three threads, and with neither. The hashes may change
   * with the algorithms, but not between those runs, nor as the loop warms up.
   */
  @ParameterizedTest
  @CsvSource({
    "TREE, FLOAT32, 20, true, -2110133091",
    "TREE, FLOAT64, 20, true, -2110133091",
    "ALIAS, FLOAT32, 3000, true, 2054013461",
    "SHRINKING_TREE, FLOAT32, 50, false, -505854884",
    "EXPONENTIAL_KEYS, FLOAT64, 1200, false, 3039937"
  })
  void aSeedAlwaysGivesTheSameDraws(
      Algorithm algorithm, DType dtype, int count, boolean replacement, int hash) {
    int rows = 32;
    int length = 1555;
    assertThat(Algorithm.choose(length, count, replacement)).isEqualTo(algorithm);
    double[] weights = Rows.random(rows * length, 1);
    double[] transposed = new double[2 * weights.length + 3];
    Arrays.fill(transposed, Double.NaN);
    for (int i = 0; i < weights.length; i++) {
      transposed[3 + 2 * (i % length * rows + i / length)] = weights[i];
    }
    long[] shape = {rows, length};
    Tensor packed = Rows.of(dtype, weights).asStrided(shape, new long[] {length, 1});
    Tensor strided = Rows.of(dtype, transposed).asStrided(shape, new long[] {2, 2L * rows}, 3L);

    for (int i = 0; i < 100; i++) {
      Tensor draws =
          (i % 10 == 9 ? strided : packed).multinomial(count, replacement, Generator.seeded(5));
      assertThat(Arrays.hashCode(draws.toLongArray())).isEqualTo(hash);
    }
  }

  @Test
  void oneRowSplitOverThreadsGivesTheSameDraws() {
    long[] many = THREE.multinomial(300_000, true, Generator.seeded(5)).toLongArray();

    long[] ofMany = Ops.arange(40.0).multinomial(300_000, true, Generator.seeded(5)).toLongArray();

    assertThat(Arrays.hashCode(many)).isEqualTo(1711793413);
    assertThat(Arrays.hashCode(ofMany)).isEqualTo(-824929808);
  }

  @Test
  void aGeneratorMovesOnUnlessTheCallIsRefused() {
    Generator generator = Generator.seeded(1);
    assertRefused(() -> Tensor.of(new float[] {-1}).multinomial(1, true, generator));
    long[] first = THREE.multinomial(40, true, generator).toLongArray();

    assertThat(first).isEqualTo(THREE.multinomial(40, true, Generator.seeded(1)).toLongArray());
    assertThat(first).isNotEqualTo(THREE.multinomial(40, true, generator).toLongArray());
    assertThat(first).isNotEqualTo(THREE.multinomial(40, true, Generator.seeded(2)).toLongArray());
  }

  @Test
  void everyWayInGivesTheSameDraws() {
    long[] expected = THREE.multinomial(40, true, Generator.seeded(3)).toLongArray();
    Generator.global().reseed(3);

    assertThat(Ops.multinomial(THREE, 40, true).toLongArray()).isEqualTo(expected);
    Object byName =
        Operators.get("aten::multinomial")
            .callNamed(
                Map.of(
                    "self",
                    THREE,
                    "num_samples",
                    40,
                    "replacement",
                    true,
                    "generator",
                    Generator.seeded(3)));
    assertThat(((Tensor) byName).toLongArray()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      doubles = {-0.1, -1e-45, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void aBadWeightIsNamedWhereverItIs(double bad) {
    int length = 1045;
    for (DType dtype : new DType[] {DType.FLOAT32, DType.FLOAT64}) {
      for (int position : new int[] {0, 15, 511, 512, 1039, 1040, 1044}) {
        double[] weights = Rows.random(3 * length, 1);
        weights[2 * length + position] = bad;
        Tensor batch =
            Rows.of(dtype, weights).asStrided(new long[] {3, length}, new long[] {length, 1});
        String value = dtype == DType.FLOAT32 ? Float.toString((float) bad) : Double.toString(bad);

        assertRefused(
            () -> batch.multinomial(1),
            "aten::multinomial",
            "row 2, position " + position + " is " + value + ";");
      }
    }
  }

  @Test
  void theFirstBadRowIsNamedHoweverManyThreadsLook() {
    double[] weights = Rows.random(1000 * 2000, 1);
    Arrays.fill(weights, 400 * 2000, weights.length, -1);

    assertRefused(() -> Tensor.wrap(weights, 1000, 2000).multinomial(1), "row 400, position 0");
  }

  @Test
  void impossibleRequestsAreRefusedWithTheirNumbers() {
    assertRefused(
        () -> Tensor.of(new float[] {1, 1, 0, -0.0f}, 2, 2).multinomial(1), "row 1 sums to zero");
    assertRefused(() -> THREE.multinomial(0), "num_samples is 0");
    assertRefused(() -> THREE.multinomial(-2, true), "num_samples is -2");
    assertRefused(() -> THREE.multinomial(4), "4 draws without replacement", "3 non-zero");
    assertRefused(
        () -> Tensor.of(new float[] {1, 1, 1, 1, -0.0f, 0}, 2, 3).multinomial(2),
        "2 draws",
        "row 1 has 1 non-zero");
    assertRefused(() -> THREE.multinomial(1L << 40, true), "1099511627776 draws");
    assertRefused(
        () -> Tensor.of(new long[] {1}).multinomial(1), "int64", "a floating-point dtype");
    assertRefused(() -> Tensor.of(new float[1], 1, 1, 1).multinomial(1), "[1, 1, 1]");
    assertRefused(() -> Tensor.of(new float[] {1}, new long[0]).multinomial(1), "shape []");
    assertRefused(() -> Tensor.of(new float[0]).multinomial(1, true), "shape [0]");
  }

  /** Few draws are held back until every row has passed; many are written after a first reading. */
  @ParameterizedTest
  @ValueSource(ints = {1, 60})
  void outGetsTheSameDrawsOrIsUntouched(int count) {
    double[] weights = Rows.random(300, 1);
    Tensor batch = Tensor.wrap(weights, 3, 100);
    long[] expected = batch.multinomial(count, false, Generator.seeded(1)).toLongArray();
    long[] storage = new long[6 * count + 1];
    Arrays.fill(storage, -1);
    Tensor strided = Tensor.wrap(storage).asStrided(new long[] {3, count}, new long[] {2, 6}, 1L);
    Tensor empty = Tensor.of(new long[0]);

    double last = weights[299];
    weights[299] = -1;
    assertRefused(() -> batch.multinomialOut(count, strided), "aten::multinomial.out", "row 2");
    assertRefused(() -> batch.multinomialOut(count, empty), "row 2");
    assertThat(Arrays.stream(storage).distinct().toArray()).isEqualTo(new long[] {-1});
    assertThat(empty.shape()).isEqualTo(new long[] {0});

    weights[299] = last;
    for (Tensor out : new Tensor[] {strided, empty}) {
      assertThat(batch.multinomialOut(count, false, Generator.seeded(1), out))
          .isSameInstanceAs(out);
      assertThat(out.shape()).isEqualTo(new long[] {3, count});
      assertThat(out.toLongArray()).isEqualTo(expected);
    }
    assertThat(Arrays.stream(storage).filter(value -> value == -1).count())
        .isEqualTo(3 * count + 1);
  }

  @Test
  void anOutThatDoesNotFitIsRefused() {
    assertRefused(() -> THREE.multinomialOut(2, Tensor.of(new long[3])), "shape [3]", "[2]");
    assertRefused(() -> THREE.multinomialOut(2, Tensor.of(new long[2], 1, 2)), "shape [1, 2]");
    assertRefused(() -> THREE.multinomialOut(2, Tensor.of(new int[0])), "int32", "int64");
    assertRefused(
        () ->
            THREE.multinomialOut(
                2, Tensor.of(new long[1]).asStrided(new long[] {2}, new long[] {0})),
        "overlap");
  }
}
