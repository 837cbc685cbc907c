package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.backend.Shelf;
import dev.opsmith.io.Npy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link Program#to}. */
final class DevicesTest {
  @TempDir Path scratch;

  @Test
  void aModelRunsOnAUsersBackendAndIsSavedFromThere() throws IOException {
    Tensor input = Npy.read(Models.file("mlp-input.npy"));
    Tensor expected = Npy.read(Models.file("mlp-expected.npy"));
    Program moved = Program.load(Models.file("mlp.pt2")).to(Shelf.DEVICE);
    for (Tensor given : List.of(input, input.to(Shelf.DEVICE))) {
      Tensor output = moved.run(given).get(0);
      assertThat(output.device()).isEqualTo(Shelf.DEVICE);
      Models.assertClose(output, expected);
    }

    moved.save(scratch.resolve("saved"));
    for (Program back : List.of(Program.load(scratch.resolve("saved")), moved.to(Device.CPU))) {
      Models.assertClose(back.run(input).get(0), expected);
      assertThat(back.run(input).get(0).device()).isEqualTo(Device.CPU);
    }
  }

  @Test
  void whatTheGraphMakesOnTheCpuIsMadeOnTheDevice() {
    Tensor input = Tensor.of(new float[] {1, 2});
    Program program =
        Program.trace(x -> x.add_(Ops.arange(2)).to(Device.CPU).mul(Ops.ones(2)), input)
            .to(Shelf.DEVICE);

    assertThat(program.run(input).get(0).device()).isEqualTo(Shelf.DEVICE);
    assertThat(input.toFloatArray()).isEqualTo(new float[] {1, 3});
  }

  @Test
  void theMetaDeviceGivesTheShapes() throws IOException {
    Tensor output =
        Program.load(Models.file("mlp.pt2"))
            .to(Device.META)
            .run(Npy.read(Models.file("mlp-input.npy")))
            .get(0);
    assertThat(output.device()).isEqualTo(Device.META);
    assertThat(output.shape()).isEqualTo(new long[] {5, 2});
  }

  @Test
  void anUnknownDeviceIsNamed() throws IOException {
    Program program = Program.load(Models.file("mlp.pt2"));
    assertThat(
            assertThrows(
                UnsupportedOperationException.class, () -> program.to(Device.of("nowhere"))))
        .hasMessageThat()
        .contains("nowhere");
  }
}
