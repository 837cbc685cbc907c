package dev.opsmith.testing;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.testing.TensorAssertions.assertClose;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import org.junit.jupiter.api.Test;

final class TensorAssertionsTest {
  @Test
  void aFailureCountsTheDifferencesAndPlacesTheLargest() {
    Tensor expected = Ops.ones(2, 2);
    assertClose(expected.add(1e-6), expected);
    assertThat(failure(Tensor.wrap(new float[] {1, 1.5f, 3, 1}).view(2, 2), expected))
        .matches("(?s)2 of the 4 elements .* is 2.0, at \\[1, 0]: expected 1.0, but got 3.0");
  }

  @Test
  void shapesAndDtypesMustBeTheSame() {
    assertThat(failure(Ops.ones(2, 1), Ops.ones(2))).contains("[2, 1]");
    assertThat(failure(Ops.ones(2).to(DType.INT64), Ops.ones(2))).contains("int64");
  }

  @Test
  void infinityAndNanAreCloseOnlyToThemselves() {
    Tensor special = Tensor.wrap(new double[] {Double.NaN, Double.POSITIVE_INFINITY, 1});
    assertClose(special.mul(1), special);
    assertThat(failure(special.roll(1), special)).startsWith("3 of the 3");
  }

  @Test
  void integersAreComparedExactly() {
    Tensor large = Tensor.wrap(new long[] {Long.MAX_VALUE});
    assertThat(failure(large.sub(1), large)).contains("but got 9223372036854775806");
  }

  private static String failure(Tensor actual, Tensor expected) {
    return assertThrows(AssertionError.class, () -> assertClose(actual, expected)).getMessage();
  }
}
