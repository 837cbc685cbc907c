package dev.opsmith.samples.training;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

final class TrainingTest {
  @Test
  void theLossFallsFromChanceToThatOfTheCounts() throws IOException {
    Training training = new Training(Training.text());

    assertThat(training.step()).isWithin(1e-5).of(Math.log(27));
    for (int i = 0; i < 1000; i++) {
      training.step();
    }
    assertThat(training.step() - training.lossOfCounts()).isWithin(0.005).of(0.005);
  }
}
