package dev.opsmith.samples.diagonal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import org.junit.jupiter.api.Test;

final class DiagonalTest {
  private final Tensor entries = Tensor.of(new float[] {2, 3});
  private final Tensor dense = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);

  @Test
  void compositesWorkThroughItsAnswers() {
    Tensor diagonal = new Diagonal(entries);

    assertThat(diagonal.matmul(dense).toLongArray()).isEqualTo(new long[] {2, 4, 9, 12});
    assertThat(Ops.linear(dense, diagonal.matmul(diagonal), entries).toLongArray())
        .isEqualTo(new long[] {6, 21, 14, 39});
  }

  @Test
  void gradientsReachItsEntries() {
    Ops.linear(dense, new Diagonal(entries.requireGrad())).sum().backward();

    assertThat(entries.grad().toLongArray()).isEqualTo(new long[] {4, 6});
  }

  @Test
  void whatItDoesNotAnswerIsRefused() {
    assertThat(assertThrows(UnsupportedOperationException.class, new Diagonal(entries)::exp))
        .hasMessageThat()
        .containsMatch("aten::exp.*Diagonal");
  }
}
