package dev.opsmith.aten.pointwise;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

final class ErfTest {
  @Test
  void agreesWithAnIndependentImplementation() {
    for (double x = -7; x < 7; x += 0.00123) {
      assertThat(Erf.of(x)).isWithin(4e-15).of(org.apache.commons.math3.special.Erf.erf(x));
    }
  }

  @Test
  void keepsTinyValuesAndSpecialOnes() {
    assertThat(Erf.of(1e-300) * 1e300).isWithin(1e-15).of(2 / Math.sqrt(Math.PI));
    assertThat(Erf.of(-0.0)).isEqualTo(-0.0);
    assertThat(Erf.of(Double.NEGATIVE_INFINITY)).isEqualTo(-1.0);
    assertThat(Erf.of(Double.NaN)).isNaN();
  }
}
