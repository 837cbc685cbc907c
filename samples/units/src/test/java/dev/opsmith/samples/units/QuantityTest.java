package dev.opsmith.samples.units;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Tensor;
import org.junit.jupiter.api.Test;

final class QuantityTest {
  private final Tensor metres =
      new Quantity(Tensor.of(new float[] {100, 400}), Quantity.Unit.METRE);
  private final Tensor seconds =
      new Quantity(Tensor.of(new float[] {10, 50}), Quantity.Unit.SECOND);

  @Test
  void unitsCombineAndSurvive() {
    assertThat(metres.div(seconds).mean().toString())
        .isEqualTo("Quantity(float32, shape=[]) 9.0 m s^-1");
    assertThat(metres.sub(metres.flip(0)).get(1).toString()).endsWith("300.0 m");
    assertThat(metres.gt(metres).getClass()).isEqualTo(Tensor.class);
  }

  @Test
  void metresAndSecondsDoNotAdd() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> metres.add(seconds)))
        .hasMessageThat()
        .contains("[m, s]");
    assertThat(assertThrows(IllegalArgumentException.class, () -> metres.sub(1)))
        .hasMessageThat()
        .contains("[m, 1]");
  }
}
