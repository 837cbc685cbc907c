package dev.opsmith.aten.sampling;

import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.CauchyDistribution;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.GeometricDistribution;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.UniformIntegerDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds seeded draws to the distributions of Commons Math, on both sides of each change of method.
 */
@Tag("kernels")
final class DistributionsTest {
  private static final long[] COUNT = {100_000};
  private final Generator generator = Generator.seeded(7);

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void normalExponentialAndUniform(DType dtype) {
    assertFollows(Ops.normal(all(3).to(dtype), 2.0, generator), new NormalDistribution(3, 2));
    assertFollows(all(0).to(dtype).normal_(-1, 0.5, generator), new NormalDistribution(-1, 0.5));
    assertFollows(all(0).to(dtype).exponential_(4, generator), new ExponentialDistribution(0.25));
    assertFollows(all(0).to(dtype).uniform_(-2, 5, generator), new UniformRealDistribution(-2, 5));
  }

  @Test
  void cauchyLogNormalAndGeometric() {
    assertFollows(all(0).cauchy_(1, 3, generator), new CauchyDistribution(1, 3));
    assertFollows(all(0).logNormal_(0.5, 2, generator), new LogNormalDistribution(0.5, 2));
    // PyTorch counts the trials, and Commons Math the failures.
    assertCountsFollow(all(0).geometric_(0.2, generator).sub(1), new GeometricDistribution(0.2));
  }

  @Test
  void integersAreEquallyLikely() {
    IntegerDistribution digits = new UniformIntegerDistribution(0, 9);
    assertCountsFollow(Ops.randint(-3, 7, COUNT, generator).add(3), digits);
    assertCountsFollow(all(0).random_(10, generator), digits);
  }

  @Test
  void aPartOfADirichletDrawIsBeta() {
    Tensor concentrations = Tensor.wrap(new double[] {0.5, 1, 2}).expand(COUNT[0], 3);
    Tensor draws =
        (Tensor) Operators.get("aten::_sample_dirichlet").call(concentrations, generator);
    assertClose(draws.sum(1), all(1));
    assertFollows(draws.select(1, 0), new BetaDistribution(0.5, 3));
  }

  @Test
  void theNormalHasItsTails() {
    Tensor beyond =
        Ops.randn(new long[] {4_000_000}, generator).abs().mul(2).to(DType.INT64).clamp(0, 10);
    NormalDistribution normal = new NormalDistribution();
    ChiSquare.assertFollows(
        beyond.toLongArray(),
        IntStream.rangeClosed(0, 10)
            .mapToDouble(i -> normal.probability(i / 2.0, i == 10 ? 50 : (i + 1) / 2.0))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.9, 1, 2.5, 400})
  void gamma(double shape) {
    Tensor draws = (Tensor) Operators.get("aten::_standard_gamma").call(all(shape), generator);
    assertFollows(draws, new GammaDistribution(shape, 1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 3, 9.9, 10, 47.5, 3000})
  void poisson(double rate) {
    assertCountsFollow(Ops.poisson(all(rate), generator), new PoissonDistribution(rate));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "12, 0.3", "19, 0.5", "20, 0.5", "200, 0.99", "200, 0.8", "5000, 0.1"})
  void binomial(int count, double chance) {
    assertCountsFollow(
        Ops.binomial(all(count), all(chance), generator), new BinomialDistribution(count, chance));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.3, 0.5, 0.99})
  void bernoulli(double chance) {
    assertCountsFollow(all(chance).bernoulli(generator), new BinomialDistribution(1, chance));
    assertCountsFollow(
        all(0).to(DType.FLOAT32).bernoulli_(chance, generator),
        new BinomialDistribution(1, chance));
  }

  private static void assertFollows(Tensor draws, RealDistribution distribution) {
    double[] equal = new double[200];
    Arrays.fill(equal, 1);
    ChiSquare.assertFollows(
        Arrays.stream(draws.toDoubleArray())
            .mapToLong(each -> (long) (distribution.cumulativeProbability(each) * equal.length))
            .toArray(),
        equal);
  }

  private static void assertCountsFollow(Tensor draws, IntegerDistribution distribution) {
    assertClose(draws, draws.floor(), 0, 0);
    ChiSquare.assertFollows(
        draws.toLongArray(),
        IntStream.rangeClosed(0, distribution.inverseCumulativeProbability(1 - 1e-12))
            .mapToDouble(distribution::probability)
            .toArray());
  }

  private static Tensor all(double value) {
    return Ops.full(COUNT, value, DType.FLOAT64);
  }
}
