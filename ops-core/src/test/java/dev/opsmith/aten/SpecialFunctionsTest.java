package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** PyTorch's own Bessel functions have only about eight digits, so mpmath is the reference here. */
final class SpecialFunctionsTest {
  @ParameterizedTest
  @CsvFileSource(resources = "special.csv")
  void float64HasTwelveDigits(String name, double x, double expected) {
    Tensor result = (Tensor) Operators.get("aten::" + name).call(Tensor.wrap(new double[] {x}));
    assertThat(result.getDouble(0)).isWithin(1e-12 * Math.abs(expected)).of(expected);
  }
}
