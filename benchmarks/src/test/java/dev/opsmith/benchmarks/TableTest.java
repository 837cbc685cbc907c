package dev.opsmith.benchmarks;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TableTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0.0 ns",
    "0.4567, 0.457 ns",
    "4321, 4.32 us",
    "73e6, 73.0 ms",
    "14.26e12, 14300 s"
  })
  void timesTakeTheirUnit(double nanos, String expected) {
    assertThat(Table.time(nanos)).isEqualTo(expected);
  }
}
