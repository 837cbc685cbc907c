package dev.opsmith.aten.factories;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The operators whose results cannot be recorded from PyTorch. */
@Tag("kernels")
final class FactoriesTest {
  private static final long[] MANY = {100_000};
  private static final double RARE = 1e-3;

  @Test
  void randIsUniformAndRandnNormal() {
    KolmogorovSmirnovTest test = new KolmogorovSmirnovTest();
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      assertThat(
              test.kolmogorovSmirnovTest(
                  new UniformRealDistribution(),
                  Ops.rand(MANY, Generator.seeded(1), dtype).toDoubleArray()))
          .isGreaterThan(RARE);
      assertThat(
              test.kolmogorovSmirnovTest(
                  new NormalDistribution(),
                  Ops.randn(MANY, Generator.seeded(2), dtype).toDoubleArray()))
          .isGreaterThan(RARE);
    }
  }

  @Test
  void aDrawDependsOnItsPositionAndNotOnHowTheWorkIsSplit() {
    Tensor model = Ops.zeros(MANY, DType.FLOAT64);
    assertThat(model.randnLike().std().getDouble()).isWithin(0.05).of(1);
    assertThat(model.randLike().mean().getDouble()).isWithin(0.05).of(0.5);
    assertThat(Ops.emptyPermuted(new long[] {2, 3, 4}, new long[] {2, 0, 1}).strides())
        .isEqualTo(new long[] {3, 1, 6});
    assertThat(Ops.randn(MANY, Generator.seeded(3)).narrow(0, 0, 100).toFloatArray())
        .isEqualTo(Ops.randn(new long[] {100}, Generator.seeded(3)).toFloatArray());
  }

  @Test
  void everyPermutationIsAsLikely() {
    Generator generator = Generator.seeded(4);
    Map<String, Long> counts =
        Stream.generate(() -> Arrays.toString(Ops.randperm(4, generator).toLongArray()))
            .limit(24_000)
            .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
    double[] even = new double[24];
    Arrays.fill(even, 1000);

    assertThat(
            new ChiSquareTest()
                .chiSquareTest(even, counts.values().stream().mapToLong(count -> count).toArray()))
        .isGreaterThan(RARE);
  }

  @Test
  void theGlobalGeneratorMovesOn() {
    assertThat(Ops.rand(8).toFloatArray()).isNotEqualTo(Ops.rand(8).toFloatArray());
    assertThat(Ops.randn(8).toFloatArray()).isNotEqualTo(Ops.randn(8).toFloatArray());
    assertThat(Ops.randperm(30).sort().values().toLongArray())
        .isEqualTo(LongStream.range(0, 30).toArray());
    assertRefused(() -> Ops.rand(MANY, DType.INT64), "aten::rand", "int64");
  }

  @Test
  void dropoutClearsSomeElementsAndScalesTheRest() {
    float[] kept = Ops.dropout(Ops.ones(1000), 0.75, true).toFloatArray();

    assertThat(IntStream.range(0, kept.length).mapToObj(i -> kept[i]).distinct().toList())
        .containsExactly(0f, 4f);
  }

  @Test
  void blanksHaveTheLayoutThatWasAsked() {
    Tensor model = Tensor.zeros(DType.INT32, 2, 3).t();

    assertThat(
            Ops.empty(new long[] {2, 3, 4, 5}, null, null, null, null, MemoryFormat.CHANNELS_LAST)
                .strides())
        .isEqualTo(new long[] {60, 1, 15, 3});
    assertThat(Ops.emptyStrided(new long[] {2, 2}, new long[] {5, 2}).storage().size())
        .isEqualTo(8);
    assertThat(model.emptyLike().strides()).isEqualTo(new long[] {1, 3});
    assertThat(model.newEmpty(4).dtype()).isEqualTo(DType.INT32);
  }
}
