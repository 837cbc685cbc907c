package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sizes at which the work is split over threads, tiles and vectors. */
@Tag("kernels")
final class LargeTensorsTest {
  @Test
  void sumsAndMeansOfAHundredMillionFloatsStayAccurate() {
    Tensor row = Ops.rand(new long[] {10_000}, Generator.seeded(1));
    double exact =
        Arrays.stream(row.toDoubleArray())
            .mapToObj(BigDecimal::new)
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .doubleValue();
    Tensor all = row.expand(10_000, 10_000);

    assertThat(all.sum().getDouble() / (exact * 10_000)).isWithin(1e-6).of(1);
    assertThat(all.mean().getDouble() / (exact / 10_000)).isWithin(1e-6).of(1);
  }

  @Test
  void aShapeThatOverflowsIsRefusedBeforeAllocating() {
    Tensor tall = Ops.ones(1).expand(1 << 20, 1);

    assertRefused(() -> Ops.zeros(1L << 32, 1L << 32), "aten::zeros", "[4294967296, 4294967296]");
    assertRefused(() -> Ops.ones(1 << 16, 1 << 16), "aten::ones", "4294967296 elements");
    assertRefused(() -> tall.add(tall.t()), "aten::add.Tensor", "[1048576, 1048576]");
    assertRefused(() -> tall.mm(tall.t()), "aten::mm", "1099511627776");
  }

  @Test
  void pointwiseLoopsAgreeWithJavaOnEveryElement() {
    Tensor a = noise(301, 517);
    Tensor b = noise(517, 301).t();
    float[] x = a.toFloatArray();
    float[] y = b.toFloatArray();
    float[] expected = new float[x.length];
    for (int i = 0; i < x.length; i++) {
      expected[i] = (x[i] + 0.3f * y[i]) * x[i % 517] / y[i];
    }

    assertThat(a.add(b, 0.3).mul(a.get(0)).div(b).toFloatArray()).isEqualTo(expected);
  }

  @Test
  void aProductOfManyTilesAgreesWithItsDefinition() {
    Tensor left = noise(131, 70);
    Tensor right = noise(259, 70).t();

    Results.assertClose(left.mm(right), left.unsqueeze(2).mul(right).sum(1));
  }

  @Test
  void aConvolutionOfManyTilesAgreesWithItsDefinition() {
    Tensor image = noise(9, 20, 21);
    Tensor weight = noise(4, 9, 3, 3);
    Tensor patches = image.asStrided(new long[] {9, 3, 3, 18, 19}, new long[] {420, 21, 1, 21, 1});

    Results.assertClose(
        Ops.conv2d(image, weight), weight.view(4, 9, 3, 3, 1, 1).mul(patches).sum(1, 2, 3));
  }

  @Test
  void attentionFusedOrInBlocksAgreesWithItsDefinition() {
    Tensor x = noise(2, 500, 4);
    Tensor hidden = Ops.ones(new long[] {500, 500}, DType.BOOL).triu(1);
    Tensor weights =
        x.matmul(x.transpose(1, 2)).div(2).maskedFill(hidden, Double.NEGATIVE_INFINITY).softmax(-1);

    Results.assertClose(Ops.scaledDotProductAttention(x, x, x, null, 0, true), weights.matmul(x));
    Results.assertClose(
        Ops.scaledDotProductAttention(x.requireGrad(), x, x, null, 0, true), weights.matmul(x));
  }

  @Test
  void sortingAgreesWithJava() {
    Tensor values = noise(50_000);
    float[] expected = values.toFloatArray();
    Arrays.sort(expected);

    Selection sorted = values.sort();

    assertThat(sorted.values().toFloatArray()).isEqualTo(expected);
    assertThat(values.get(sorted.indices()).toFloatArray()).isEqualTo(expected);
  }

  @Test
  void aParallelStreamGetsWhatOneThreadDoes() {
    Tensor x = noise(200, 300);
    Supplier<float[]> work = () -> x.mul(x).exp().softmax(1).mm(x.t()).sum(0).toFloatArray();
    float[] expected = work.get();

    IntStream.range(0, 16).parallel().forEach(unused -> assertThat(work.get()).isEqualTo(expected));
  }

  private static Tensor noise(long... shape) {
    return Ops.randn(shape, Generator.seeded(Arrays.hashCode(shape)));
  }
}
