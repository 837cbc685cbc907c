package dev.opsmith.testing;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OpCheckTest {
  private final Tensor sample = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);

  @ParameterizedTest
  @CsvSource({
    "scribbles, MUTATION, fixture::scribbles changed 'self'",
    "leaks, ALIASING, fixture::leaks returns a view of 'self'",
    "ignores_strides, STRIDES, for strided arguments",
    "twice, VARIANTS, fixture::twice.out writes",
    "square, VARIANTS, fixture::square_ writes",
    "wrong_gradient, GRADIENTS, but the slope is"
  })
  void catchesABrokenPromiseAndNoOther(String name, OpCheck.Promise promise, String fault) {
    OpCheck check = OpCheck.of("fixture::" + name);

    AssertionError error =
        assertThrows(AssertionError.class, () -> check.check(Map.of("self", sample)));

    assertThat(error).hasMessageThat().contains(promise + ": ");
    assertThat(error).hasMessageThat().contains(fault);
    check.skipping(promise).check(Map.of("self", sample));
    assertThat(sample.toLongArray()).isEqualTo(new long[] {1, 2, 3, 4, 5, 6});
  }

  @Test
  void checksRandomOperatorsWithEqualSeeds() {
    OpCheck check = OpCheck.of("aten::multinomial");

    check.check(Map.of("self", sample, "num_samples", 50, "replacement", true));
    assertRefused(() -> check.check(Map.of("self", sample)), "num_samples");
  }

  @Test
  void skippingTwiceSkipsBoth() {
    Map<String, Tensor> arguments = Map.of("self", Tensor.of(new float[] {1, 2}));
    OpCheck check = OpCheck.of("fixture::wrong_gradient");
    assertThrows(
        AssertionError.class, () -> check.skipping(OpCheck.Promise.STRIDES).check(arguments));
    check.skipping(OpCheck.Promise.GRADIENTS).skipping(OpCheck.Promise.STRIDES).check(arguments);
  }
}
