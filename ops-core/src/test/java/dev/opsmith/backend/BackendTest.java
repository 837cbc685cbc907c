package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Index;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Cases;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.testing.OpCheck;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class BackendTest {
  private final Tensor onCpu = Tensor.of(new float[] {1, -2.5f, 3, 4}, 2, 2);

  @Test
  void theFallbackServesEveryRecordedCallAndItsGradients() {
    Cases.checkEach(Cases.all().stream(), each -> each.on(Shelf.DEVICE).verify());
  }

  @Test
  void aBackendGetsANewDtypeOnlyIfItSupportsIt() {
    assertThat(
            assertThrows(
                UnsupportedOperationException.class,
                () -> onCpu.to(DType.BFLOAT16).to(Bare.DEVICE)))
        .hasMessageThat()
        .contains("Bare does not support bfloat16");
    assertThat(onCpu.to(Bare.DEVICE).dtype()).isEqualTo(DType.FLOAT32);
  }

  @Test
  void theFallbackWritesBackAndKeepsViews() {
    Tensor v = Ops.arange(8).to(Shelf.DEVICE).get(Index.slice(0, 8, 2));
    Tensor out = Ops.zeros(new long[] {0}, DType.INT64, null, Shelf.DEVICE);

    v.get(Index.from(1)).add_(v.get(Index.slice(0, -1)));

    assertThat(v.toLongArray()).isEqualTo(new long[] {0, 2, 6, 10});
    assertThat(v.negOut(out)).isSameInstanceAs(out);
    assertThat(out.toString()).isEqualTo("Tensor(int64, shape=[4], Shelf) [0, -2, -6, -10]");
    assertThat(FixtureOps.tail(v).storage()).isSameInstanceAs(v.storage());
    assertThat(FixtureOps.tail(v).toLongArray()).isEqualTo(new long[] {2, 6, 10});
  }

  @Test
  void aFusedKernelRunsUnlessAGradientIsWanted() {
    Tensor x = onCpu.to(Shelf.DEVICE);
    int before = Shelf.FUSED_CALLS.get();

    Tensor fused = Ops.linear(x, x);
    Tensor recorded = Ops.linear(x, onCpu.requireGrad().to(Shelf.DEVICE));
    recorded.sum().backward();

    assertThat(Shelf.FUSED_CALLS.get() - before).isEqualTo(1);
    assertThat(recorded.toFloatArray()).isEqualTo(fused.toFloatArray());
    assertThat(onCpu.grad().device()).isEqualTo(Device.CPU);
    assertThat(onCpu.grad().toFloatArray()).isEqualTo(new float[] {4, 1.5f, 4, 1.5f});
  }

  @Test
  void aCompositeMayHaveACpuKernelToo() {
    assertThat(FixtureOps.whichBody(onCpu).getLong(0, 0)).isEqualTo(200);
    assertThat(((Tensor) Operators.get("fixture::which_body").call(onCpu)).getLong(0, 0))
        .isEqualTo(200);
    assertThat(FixtureOps.whichBody(onCpu.to(Shelf.DEVICE)).getLong(0, 0)).isEqualTo(100);
    assertThat(FixtureOps.whichBody(onCpu.requireGrad()).getLong(0, 0)).isEqualTo(100);
  }

  @Test
  void viewsAndNumbersNeedNoKernel() {
    Tensor x = onCpu.to(Bare.DEVICE);

    assertThat(x.t().get(1).add(1).toFloatArray()).isEqualTo(new float[] {-1.5f, 5});
    assertThat(x.get(1, 0).item()).isEqualTo(Scalar.of(3.0));
  }

  @Test
  void aMissingKernelSaysWhatToWrite() {
    Tensor x = onCpu.to(Bare.DEVICE);

    assertThat(assertThrows(UnsupportedOperationException.class, () -> x.matmul(x)))
        .hasMessageThat()
        .isEqualTo(
            """
            aten::matmul: aten::mm has no kernel for Bare; it has kernels for Cpu, Careless, SparseCpu. Write:
              @Kernel(value = "aten::mm", backend = Bare.class)
              static Tensor mm(Tensor self, Tensor mat2)""");
  }

  @Test
  void aKernelWithoutAnArgumentServesOnlyItsDefault() {
    Tensor x = onCpu.to(Bare.DEVICE);

    assertThat(x.add(x, 1).getDouble(1, 1)).isEqualTo(8);
    assertThat(assertThrows(UnsupportedOperationException.class, () -> x.add(x, 2)))
        .hasMessageThat()
        .contains("Bare#add has no parameter for 'alpha'");
  }

  @Test
  void twoBackendsInOneCallAreRefused() {
    assertRefused(
        () -> onCpu.add(onCpu.to(Bare.DEVICE)), "aten::add.Tensor", "Cpu on cpu", "Bare on bare");
    assertRefused(() -> onCpu.to(Shelf.DEVICE).mul(onCpu.toSparse()), "Shelf", "SparseCpu");
    assertThat(assertThrows(UnsupportedOperationException.class, () -> onCpu.to(Device.of("shef"))))
        .hasMessageThat()
        .contains("[bare, careless, cpu, meta, shelf]");
  }

  @Test
  void opCheckComparesABackendWithTheCpu() {
    Map<String, Tensor> arguments = Map.of("self", onCpu.to(Bare.DEVICE));

    assertThat(assertThrows(AssertionError.class, () -> OpCheck.of("aten::floor").check(arguments)))
        .hasMessageThat()
        .contains("BACKEND: aten::floor gives");
    OpCheck.of("aten::exp").check(Map.of("self", onCpu.to(Shelf.DEVICE)));
  }
}
