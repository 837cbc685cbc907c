package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** PyTorch's answers to calls that random arguments seldom make. */
final class EdgeCasesTest {
  @Test
  void circularPaddingCutsBeforeItWraps() {
    Tensor row = Ops.arange(5).view(1, 1, 5);

    assertThat(Ops.pad(row, new long[] {-1, 3}, "circular").toLongArray())
        .isEqualTo(new long[] {1, 2, 3, 4, 1, 2, 3});
    assertThat(Ops.pad(row, new long[] {2, -2}, "circular").toLongArray())
        .isEqualTo(new long[] {1, 2, 0, 1, 2});
    assertRefused(() -> Ops.pad(row, new long[] {-3, 3}, "circular"), "aten::pad", "[-3, 3]");
  }

  @Test
  void einsumWidensASumOfIntegersAsSumDoes() {
    Tensor total = Ops.einsum("i->", List.of(Tensor.of(new int[] {Integer.MAX_VALUE, 1})));

    assertThat(total.dtype()).isEqualTo(DType.INT64);
    assertThat(total.getLong()).isEqualTo(2147483648L);
  }

  @Test
  void ldexpReachesResultsWhosePowerOfTwoIsOutOfRange() {
    double[] values = {1e-300, 1e300, Double.MIN_VALUE, Double.MAX_VALUE, 0, 3};
    for (int exponent : new int[] {1100, -1100, 2090, -2090, 5000, -1075, 0, 7}) {
      assertThat(Tensor.of(values).ldexp(Tensor.of(new int[] {exponent})).toDoubleArray())
          .isEqualTo(DoubleStream.of(values).map(each -> Math.scalb(each, exponent)).toArray());
    }
    assertThat(Tensor.of(new float[] {1e-30f}).ldexp(Tensor.of(new int[] {150})).toFloatArray())
        .isEqualTo(new float[] {Math.scalb(1e-30f, 150)});
  }

  @Test
  void overlappingWindowsAreCopiedIntoColumns() {
    long[] one = {1, 1};
    Tensor columns =
        Ops.im2col(Ops.arange(4.0).view(1, 1, 4), new long[] {1, 2}, one, new long[2], one);

    assertThat(columns.mul_(2).toLongArray()).isEqualTo(new long[] {0, 2, 4, 2, 4, 6});
  }

  @Test
  void exponentialDrawsArePositiveAndKeepTheirScale() {
    Generator generator = Generator.seeded(1);

    assertThat(Tensor.zeros(DType.FLOAT16, 1000).exponential_(1e6, generator).min().getDouble())
        .isGreaterThan(0.0);
    assertThat(Tensor.zeros(DType.FLOAT64, 1000).exponential_(1e50, generator).mean().getDouble())
        .isWithin(2e-51)
        .of(1e-50);
  }

  @Test
  void aComplexNumberIsFiniteIfBothPartsAre() {
    Tensor z =
        Tensor.of(new float[] {1, 2, Float.NaN, 0, 0, Float.NEGATIVE_INFINITY}, 3, 2)
            .viewAsComplex();

    assertThat(z.isfinite().toLongArray()).isEqualTo(new long[] {1, 0, 0});
    assertThat(z.isnan().toLongArray()).isEqualTo(new long[] {0, 1, 0});
    assertThat(z.isinf().toLongArray()).isEqualTo(new long[] {0, 0, 1});
  }

  @Test
  void einsumFollowsItsPath() {
    // Only an order that multiplies the last two first stays within the range of a float.
    List<Tensor> factors =
        List.of(
            Tensor.of(new float[] {1e30f}),
            Tensor.of(new float[] {1e30f}),
            Tensor.of(new float[] {1e-30f}));

    assertThat(Ops.einsum("i,i,i->i", factors, new long[] {1, 2, 0, 1}).getDouble(0))
        .isWithin(1e24)
        .of(1e30);
    assertThat(Ops.einsum("i,i,i->i", factors, new long[] {0, 1, 0, 1}).getDouble(0))
        .isPositiveInfinity();
    assertRefused(() -> Ops.einsum("i,i,i->i", factors, new long[] {0, 3, 0, 1}), "path");
  }

  @Test
  void linspaceOfIntegersDropsTheFractions() {
    assertThat(Ops.linspace(0, 10, 4, DType.INT64).toLongArray())
        .isEqualTo(new long[] {0, 3, 6, 10});
    assertThat(Ops.linspace(0, -10, 4, DType.INT32).toLongArray())
        .isEqualTo(new long[] {0, -3, -6, -10});
  }

  @Test
  void volumesOfIntegersAndEmptyBatchesArePooled() {
    long[] kernel = {2};
    Tensor none = Ops.zeros(0, 1, 2, 2, 2);
    long[] pooled = {0, 1, 1, 1, 1};

    assertThat(Ops.arange(1, 9).view(1, 2, 2, 2).avgPool3d(kernel).toLongArray())
        .isEqualTo(new long[] {4});
    assertThat(none.avgPool3d(kernel).shape()).isEqualTo(pooled);
    assertThat(none.maxPool3d(kernel).shape()).isEqualTo(pooled);
    assertThat(none.adaptiveAvgPool3d(new long[] {1, 1, 1}).shape()).isEqualTo(pooled);
  }

  @Test
  void aTransposedConvolutionLeavesItsGapsZeroUnderAnInfiniteWeight() {
    float infinity = Float.POSITIVE_INFINITY;
    Tensor signal = Tensor.of(new float[] {1, 2}, 1, 1, 2);
    Tensor weight = Tensor.of(new float[] {infinity}, 1, 1, 1);

    assertThat(Ops.convTranspose1d(signal, weight, null, new long[] {2}).toFloatArray())
        .isEqualTo(new float[] {infinity, 0, infinity});
  }

  @Test
  void nearestResizingFollowsTheScaleEvenIfTheSizeStays() {
    Tensor row = Tensor.of(new float[] {0, 1, 2});
    float[] shifted = {0, 0, 1};

    assertThat(Ops.upsampleNearest1d(row.view(1, 1, 3), null, new double[] {1.1}).toFloatArray())
        .isEqualTo(shifted);
    assertThat(
            Ops.upsampleNearest3d(row.view(1, 1, 1, 1, 3), null, new double[] {1, 1, 1.1})
                .toFloatArray())
        .isEqualTo(shifted);
  }

  @Test
  void nearestResizingOfAnImageFollowsTheScaleOnlyIfTheImageIsLarge() {
    Tensor row = Tensor.of(new float[] {0, 1, 2});
    double[] scales = {1, 1.1};

    assertThat(
            Ops.upsampleNearest2d(row.expand(1, 1, 125, 3), null, scales)
                .get(0, 0, 0)
                .toFloatArray())
        .isEqualTo(new float[] {0, 1, 2});
    assertThat(
            Ops.upsampleNearest2d(row.expand(1, 1, 126, 3), null, scales)
                .get(0, 0, 0)
                .toFloatArray())
        .isEqualTo(new float[] {0, 0, 1});
  }

  @Test
  void groupedQueriesGiveWhatCopiesOfTheKeysWould() {
    Generator generator = Generator.seeded(1);
    Tensor keys = Ops.randn(new long[] {2, 2, 9, 4}, generator);
    Tensor values = Ops.randn(new long[] {2, 2, 9, 5}, generator);
    Tensor eachHead = Tensor.of(new long[] {0, 0, 0, 1, 1, 1});
    for (long length : new long[] {1, 7}) {
      Tensor queries = Ops.randn(new long[] {2, 6, length, 4}, generator);
      Tensor mask = Ops.randn(new long[] {6, length, 9}, generator);
      Tensor wanted =
          Ops.scaledDotProductAttention(
              queries, keys.indexSelect(1, eachHead), values.indexSelect(1, eachHead), mask);
      // With a gradient to record, the composite body runs in place of the fused kernel.
      for (Tensor given : List.of(queries, queries.clone().requireGrad())) {
        Results.assertClose(
            Ops.scaledDotProductAttention(given, keys, values, mask, 0, false, null, true), wanted);
      }
    }
  }
}
