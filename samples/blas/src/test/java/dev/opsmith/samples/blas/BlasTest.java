package dev.opsmith.samples.blas;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import dev.opsmith.testing.BackendCheck;
import dev.opsmith.testing.OpCheck;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class BlasTest {
  private final Generator generator = Generator.seeded(1);

  @Test
  void everyKernelAgreesWithTheCpu() {
    BackendCheck.of(Blas.DEVICE)
        .withSample("aten::mm", Map.of("self", Ops.ones(70, 130), "mat2", Ops.ones(90, 130).t()))
        .check();
  }

  @Test
  void kernelsKeepTheirGradientsAndVariants() {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64)) {
      OpCheck.of("aten::mm")
          .check(
              Map.of("self", noise(dtype, 5, 3).narrow(0, 1, 4), "mat2", noise(dtype, 2, 3).t()));
      OpCheck.of("aten::bmm")
          .check(Map.of("self", noise(dtype, 2, 1, 3), "mat2", noise(dtype, 2, 3, 4)));
      OpCheck.of("aten::linear")
          .check(
              Map.of(
                  "input",
                  noise(dtype, 2, 2, 3),
                  "weight",
                  noise(dtype, 4, 3),
                  "bias",
                  noise(dtype, 4)));
      OpCheck.of("aten::linear")
          .check(Map.of("input", noise(dtype, 3), "weight", noise(dtype, 4, 3)));
    }
  }

  @Test
  void theRestFallsBackAndWritesThroughViews() {
    Tensor x = Ops.arange(6).view(2, 3).to(Blas.DEVICE);

    x.get(1).neg_();

    assertThat(x.storage()).isInstanceOf(NativeStorage.class);
    assertThat(x.get(x.lt(0)).toLongArray()).isEqualTo(new long[] {-3, -4, -5});
  }

  @Test
  void aFusedLinearDoesNotCostTheGradient() {
    Tensor weight = Ops.ones(1, 2).to(Blas.DEVICE).requireGrad();

    Ops.linear(Tensor.of(new float[] {3, 4}).to(Blas.DEVICE), weight).backward();

    assertThat(weight.grad().device()).isEqualTo(Blas.DEVICE);
    assertThat(weight.grad().toLongArray()).isEqualTo(new long[] {3, 4});
  }

  @Test
  void aProgramRunsOnTheBackend() {
    Tensor weight = Ops.randn(new long[] {4, 3}, generator);
    Tensor input = Ops.randn(new long[] {2, 3}, generator);
    Program model = Program.trace(x -> Ops.linear(x, weight).add(Ops.arange(4)).softmax(1), input);

    Tensor output = model.to(Blas.DEVICE).run(input).get(0);

    assertThat(output.storage()).isInstanceOf(NativeStorage.class);
    assertThat(output.toDoubleArray())
        .usingTolerance(1e-5)
        .containsExactlyElementsIn(
            Arrays.stream(model.run(input).get(0).toDoubleArray()).boxed().toList())
        .inOrder();
  }

  private Tensor noise(DType dtype, long... shape) {
    return Ops.randn(shape, generator).mul(2).to(Blas.DEVICE, dtype);
  }
}
