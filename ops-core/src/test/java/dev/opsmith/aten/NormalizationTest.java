package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows whose statistics float32 arithmetic cannot find: flat ones, huge ones and tiny ones. */
@Tag("kernels")
final class NormalizationTest {
  /** The four ways to normalize one row by its own mean and variance. */
  private static List<UnaryOperator<Tensor>> normalizations(double eps) {
    return List.of(
        x -> Ops.layerNorm(x, x.shape(), null, null, eps),
        x -> Ops.groupNorm(x.view(1, 2, -1), 1, null, null, eps),
        x -> Ops.instanceNorm(x.view(1, 1, -1), null, null, null, null, true, 0.1, eps, false),
        x -> Ops.batchNorm(x.view(2, 1, -1), null, null, null, null, true, 0.1, eps, false),
        x -> Ops.batchNorm(x.view(-1, 1), null, null, null, null, true, 0.1, eps, false));
  }

  private static Tensor alternating(double size) {
    return Tensor.of(new float[] {(float) size, (float) -size}).repeat(32);
  }

  private static void assertClose(Tensor got, Tensor wanted) {
    assertThat(got.toDoubleArray())
        .usingTolerance(1e-5)
        .containsExactly(wanted.toDoubleArray())
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource({"768, 4321.1", "1024, 3.3", "1000, 1e30", "6, 0.1"})
  void equalElementsBecomeZeros(int length, double value) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      Tensor row = Tensor.zeros(dtype, length).fill_(value);
      for (UnaryOperator<Tensor> normalize : normalizations(1e-12)) {
        assertThat(normalize.apply(row).abs().max().getDouble()).isEqualTo(0);
      }
      assertThat(row.var(new long[] {0}, 0).getDouble()).isEqualTo(0);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e25, 3e38, 1e-25})
  void squaresBeyondTheRangeOfAFloatDoNoHarm(double size) {
    Tensor row = alternating(size);

    for (UnaryOperator<Tensor> normalize : normalizations(0)) {
      assertClose(normalize.apply(row), alternating(1));
    }
    assertClose(Ops.rmsNorm(row, row.shape(), null, 0.0), alternating(1));
    assertClose(Ops.rmsNorm(row.clone().requireGrad(), row.shape(), null, 0.0), alternating(1));
    assertThat(row.std(new long[] {0}, 0).getDouble() / size).isWithin(1e-6).of(1);
    assertThat(row.div(8).linalgVectorNorm().getDouble() / size).isWithin(1e-6).of(1);
  }

  @Test
  void aRowFarFromZeroIsAsAccurateAsItsNeighbours() {
    Tensor rows =
        Ops.randn(new long[] {4, 768}, Generator.seeded(1))
            .add(Tensor.of(new float[] {0, 10, 1e3f, 1e6f}, 4, 1));
    long[] each = {768};

    assertClose(Ops.layerNorm(rows, each), Ops.layerNorm(rows.to(DType.FLOAT64), each));
  }
}
