package dev.opsmith.samples.logging;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DemoTest {
  @Test
  void everyOperatorIsLoggedAndTheResultIsUnchanged() {
    Demo model = new Demo();
    List<String> lines = new ArrayList<>();

    Tensor result = model.log(Ops.ones(4, 8), lines::add);

    assertThat(result.toFloatArray()).isEqualTo(model.predict(Ops.ones(4, 8)).toFloatArray());
    assertThat(lines)
        .containsExactly(
            "aten::linear(float32[4, 8], float32[16, 8], null) -> [4, 16]",
            "aten::relu(float32[4, 16]) -> [4, 16]",
            "aten::linear(float32[4, 16], float32[3, 16], null) -> [4, 3]",
            "aten::softmax.int(float32[4, 3], -1, null) -> [4, 3]")
        .inOrder();
  }
}
