package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernels")
final class RowsTest {
  private double tolerance;

  @ParameterizedTest
  @CsvSource({"FLOAT32, 2e-6", "FLOAT64, 1e-13", "BFLOAT16, 5e-3", "FLOAT16, 6e-4"})
  void everyMethodAgreesWithOperatorsAlongEveryDimension(DType dtype, double allowed) {
    tolerance = allowed;
    Tensor whole = Ops.randn(new long[] {37, 6, 141}, Generator.seeded(1)).to(dtype);
    for (Tensor x :
        List.of(
            whole,
            whole.permute(2, 0, 1),
            whole.slice(2, 1L, null, 2),
            whole.narrow(1, 2, 1).expand(37, 3, 141))) {
      for (int dim = 0; dim < 3; dim++) {
        checkAlong(x, dim);
      }
    }
  }

  private void checkAlong(Tensor x, int dim) {
    Tensor wide = x.to(DType.FLOAT64);
    long[] dims = {dim};
    long[] shape = {1, 1, 1};
    shape[dim] = x.size(dim);
    Tensor weight = Ops.linspace(-1, 2, x.size(dim)).to(x.dtype());
    Tensor w = weight.to(DType.FLOAT64).view(shape);
    Row weights = Row.of(weight);
    assertClose(Rows.reduce(x, dim, Row::sum), wide.sum(dims));
    assertClose(Rows.reduce(x, dim, Row::sumOfSquares), wide.square().sum(dims));
    assertClose(
        Rows.reduce(x, dim, row -> row.sumOfSquares(0.5)), wide.sub(0.5).square().sum(dims));
    assertClose(Rows.reduce(x, dim, weights::dot), wide.mul(w).sum(dims));
    assertClose(Rows.reduce(x, dim, Row::max), wide.amax(dims));
    assertClose(Rows.reduce(x, dim, Row::min), wide.amin(dims));
    assertClose(Rows.reduce(x, dim, Row::logSumExp), wide.exp().sum(dims).log());
    assertClose(Rows.map(x, dim, (row, out) -> out.setScaled(row, 3)), wide.mul(3));
    assertClose(Rows.map(x, dim, (row, out) -> out.setScaled(row, 3, weights)), wide.mul(3).mul(w));
    assertClose(Rows.map(x, dim, (row, out) -> out.setAffine(row, 1, 2, 3)), wide.mul(2).add(1));
    assertClose(
        Rows.map(x, dim, (row, out) -> out.setAffine(row, 1, 2, weights, row)),
        wide.sub(1).mul(2).mul(w).add(wide));
    assertClose(Rows.map(x, dim, (row, out) -> out.setSum(row, -2, weights)), wide.sub(w.mul(2)));
    assertClose(Rows.map(x, dim, (row, out) -> out.setSoftmax(row)), wide.softmax(dim));
    assertClose(Rows.map(x, dim, (row, out) -> out.setLogSoftmax(row)), wide.logSoftmax(dim));
  }

  @Test
  void rowsMayRunAlongSeveralDimensionsAndBeWrittenInPlace() {
    Tensor x = Ops.arange(24).to(DType.FLOAT32).view(2, 3, 4);
    Tensor firsts = Ops.zeros(1, 3, 1);

    Rows.forEach(
        Arguments.dims(x, 0, 2),
        List.of(x),
        List.of(x, firsts),
        (number, rows) -> {
          rows[2].set(0, rows[0].get(4) + 100 * number);
          rows[1].setAffine(rows[0], rows[0].min(), 1, 0);
        });

    assertThat(firsts.toFloatArray()).isEqualTo(new float[] {12, 116, 220});
    assertThat(x.select(1, 2).toFloatArray()).isEqualTo(new float[] {0, 1, 2, 3, 12, 13, 14, 15});
  }

  @Test
  void reductionsSurviveExtremeElements() {
    assertThat(Row.of(Ops.full(new long[] {100}, 3e38)).sum()).isWithin(1e34).of(3e40);
    assertThat(Row.of(Ops.full(new long[] {100}, 1e-30)).sumOfSquares()).isWithin(1e-64).of(1e-58);
    Row huge = Row.of(Ops.full(new long[] {64}, 1e20));
    assertThat(huge.dot(huge)).isWithin(1e35).of(6.4e41);
    assertThat(
            Row.of(Ops.arange(64).remainder(2).mul(2).add(1 << 24).to(DType.FLOAT32))
                .sumOfSquares((1 << 24) + 1))
        .isEqualTo(64);
    assertThat(
            Rows.map(
                    Tensor.of(new float[] {0x1p-140f, 0}),
                    0,
                    (row, out) -> out.setScaled(row, 0x1p141))
                .toFloatArray())
        .isEqualTo(new float[] {2, 0});
    float[] values = new float[100];
    values[7] = Float.POSITIVE_INFINITY;
    assertThat(Row.wrap(values, 0, 100).logSumExp()).isPositiveInfinity();
    values[3] = Float.NaN;
    assertThat(Row.wrap(values, 0, 100).max()).isNaN();
    assertThat(Row.wrap(values, 0, 100).min()).isNaN();
    assertThat(Rows.reduce(Ops.zeros(2, 0), 1, Row::max).toFloatArray())
        .isEqualTo(new float[] {Float.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY});
    assertThat(Rows.map(Ops.zeros(0, 5), 1, (row, out) -> out.setSoftmax(row)).shape())
        .isEqualTo(new long[] {0, 5});
    assertThat(Rows.reduce(Ops.full(new long[0], 2.0), -1, Row::sumOfSquares).getDouble())
        .isEqualTo(4);
  }

  @Test
  void mistakesAreNamed() {
    Tensor x = Ops.ones(2, 3);
    assertRefused(
        () -> Rows.map(x, 1, (row, out) -> out.setScaled(row, 1, Row.of(Ops.ones(4)))),
        "3 elements",
        "4");
    assertRefused(() -> Rows.reduce(Ops.arange(3), 0, Row::sum), "int64");
    assertRefused(
        () ->
            Rows.forEach(
                Arguments.dims(x, 1), List.of(x), List.of(Ops.ones(3, 3)), (number, rows) -> {}),
        "differ outside their rows");
    assertThrows(
        IllegalStateException.class, () -> Rows.map(x, 1, (row, out) -> row.setScaled(out, 2)));
    assertThat(x.sum().getDouble()).isEqualTo(6);
  }

  private void assertClose(Tensor actual, Tensor expected) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertWithMessage("the largest error")
        .that(actual.to(DType.FLOAT64).sub(expected).abs().max().getDouble())
        .isAtMost(tolerance * expected.abs().max().getDouble());
  }
}
