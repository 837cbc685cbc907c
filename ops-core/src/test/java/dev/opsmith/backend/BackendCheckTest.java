package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.testing.BackendCheck;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class BackendCheckTest {
  @Test
  void reportsEveryKernelThatDiffersAndNoOther() {
    String report =
        assertThrows(AssertionError.class, BackendCheck.of(Careless.DEVICE)::check).getMessage();

    assertThat(report).startsWith("8 of the 9 kernels of Careless failed");
    assertThat(report)
        .containsMatch("aten::neg \\(.*Careless.java:\\d+\\) differs .*\n.*with strides");
    assertThat(report).containsMatch("aten::maximum .*\n.*NaN");
    assertThat(report).containsMatch("aten::mm .*\n.*0.*\n *throws");
    assertThat(report).containsMatch("aten::sqrt .*\n.*(bool|int)");
    assertThat(report).contains("returns a tensor that is not on careless");
    assertThat(report).contains("changes 'self'");
    assertThat(report).contains("no bias in groups");
    assertThat(report).contains("ceil_mode = true");
  }

  @Test
  void kernelsCanBeSkippedAndSamplesAdded() {
    BackendCheck check =
        BackendCheck.of(Careless.DEVICE)
            .skipping("aten::neg", "aten::maximum", "aten::mm")
            .skipping(
                "aten::sqrt", "aten::exp", "aten::abs", "aten::convolution", "aten::avg_pool2d");

    check.check();
    assertThat(
            assertThrows(
                AssertionError.class,
                check.withSample("aten::tanh", Map.of("self", Ops.ones(1)))::check))
        .hasMessageThat()
        .contains("aten::tanh has no kernel for Careless");
    assertRefused(
        check.withSample("aten::bmm", Map.of("self", Ops.ones(1), "mat2", Ops.ones(1)))::check,
        "aten::bmm");
    assertRefused(() -> check.skipping("aten::negg"), "aten::neg");
    assertRefused(() -> BackendCheck.of(Device.CPU), "cannot check cpu");
  }
}
