package dev.opsmith.optim;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.io.Safetensors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
final class OptimizerTest {
  private static final Map<String, Function<Map<String, Tensor>, Optimizer>> KINDS =
      Map.of(
          "plain", all -> new Sgd(all, 0.1).weightDecay(0.2),
          "momentum", all -> new Sgd(all, 0.1, 0.9),
          "nesterov", all -> new Sgd(all, 0.1, 0.9).weightDecay(0.2).nesterov(),
          "adamw", all -> new AdamW(all, 0.1),
          "tuned", all -> new AdamW(all, 0.1).betas(0.5, 0.8).epsilon(0.01).weightDecay(0.3));

  /** The expected values are PyTorch's. */
  @ParameterizedTest
  @CsvSource({
    "plain, 0.585224891",
    "momentum, 0.158180378",
    "nesterov, -0.466605547",
    "adamw, 0.493824785",
    "tuned, 0.379099090"
  })
  void fiveStepsFollowPyTorchs(String kind, double expected) {
    // One fills its storage and takes the fused loop, and the others take the composite.
    for (Tensor start :
        List.of(Ops.ones(3000), Ops.ones(5).to(DType.FLOAT64), Ops.ones(3, 4).t())) {
      Tensor x = start.requireGrad();
      train(KINDS.get(kind).apply(Map.of("x", x, "tied", x)), x, 5);
      assertClose(x, x.fullLike(expected), 1e-5, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"momentum", "adamw"})
  void aSavedStateGoesOnWhereItStopped(String kind, @TempDir Path folder) throws IOException {
    Tensor x = Ops.ones(4).requireGrad();
    Optimizer first = KINDS.get(kind).apply(Map.of("x", x));
    train(first, x, 3);
    Safetensors.write(folder.resolve("state"), first.state());
    Tensor y = x.detach().clone().requireGrad();
    Optimizer second = KINDS.get(kind).apply(Map.of("x", y));
    second.loadState(Safetensors.read(folder.resolve("state")));
    train(first, x, 3);
    train(second, y, 3);
    assertClose(y, x, 0, 0);
  }

  @Test
  void aHalfKeepsItsStateInFloat32AndAParameterWithoutAGradientStays() {
    Tensor half = Ops.ones(2).to(DType.BFLOAT16).requireGrad();
    Tensor idle = Ops.ones(2).requireGrad();
    Optimizer optimizer = new AdamW(Map.of("half", half, "idle", idle), 0.25).weightDecay(0);
    train(optimizer, half, 1);
    assertClose(half, half.fullLike(0.75), 0, 0);
    assertClose(idle, Ops.ones(2), 0, 0);
    assertThat(optimizer.state().get("half.exp_avg").dtype()).isEqualTo(DType.FLOAT32);
  }

  @Test
  void mistakesAreRefused() {
    Tensor x = Ops.ones(2).requireGrad();
    assertRefused(() -> new Sgd(Map.of("x", x.mul(2)), 0.1), "'x'", "requireGrad()");
    assertRefused(() -> new Sgd(Map.of("x", x), Double.NaN), "learning rate");
    Optimizer optimizer = new Sgd(Map.of("x", x), 0.1, 0.9);
    assertRefused(() -> optimizer.loadState(Map.of()), "'x.momentum_buffer' is missing");
    assertRefused(
        () -> optimizer.loadState(Map.of("y.momentum_buffer", x)), "nearest", "x.momentum_buffer");
    assertRefused(
        () -> optimizer.loadState(Map.of("x.momentum_buffer", Ops.ones(3))), "[3]", "[2]");
  }

  @Test
  void clippingCountsATiedGradientOnce() {
    Tensor a = Ops.ones(1).requireGrad();
    Tensor b = Ops.ones(1).requireGrad();
    a.mul(3).sub(b, 4).backward();
    List<Tensor> all = List.of(a, b, a, Ops.ones(1).requireGrad());
    assertThat(GradientClipping.byNorm(all, 10)).isEqualTo(5);
    assertThat(GradientClipping.byNorm(all, 1)).isEqualTo(5);
    GradientClipping.byValue(all, 0.7);
    assertClose(Ops.cat(List.of(a.grad(), b.grad())), Tensor.of(new float[] {0.6f, -0.7f}));
  }

  private static void train(Optimizer optimizer, Tensor x, int steps) {
    for (int i = 0; i < steps; i++) {
      x.sin().sum().backward();
      optimizer.step();
      optimizer.clearGrad();
    }
  }
}
