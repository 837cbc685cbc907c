package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code torch.cond} and {@code while_loop}. */
final class ControlFlowTest {
  @TempDir Path scratch;

  @Test
  void aBranchFollowsTheData() throws IOException {
    Program loaded = Program.load(Models.file("branching.pt2"));
    Tensor positive = Tensor.of(new float[] {1, 2});
    for (Program program : List.of(loaded, SavedProgramTest.sent(loaded))) {
      Results.assertClose(program.run(positive).get(0), positive.sin());
      Results.assertClose(program.run(positive.neg()).get(0), positive.cos());
      assertThat(program.operators()).containsAtLeast("aten::sin", "aten::cos");
    }
  }

  @Test
  void gradientsFollowTheBranchThatWasTaken() throws IOException {
    Tensor input = Tensor.of(new float[] {1, 2}).requireGrad();
    Program.load(Models.file("branching.pt2")).run(input).get(0).sum().backward();
    Results.assertClose(input.grad(), input.detach().cos());
  }

  /** The model adds x to a total, doubled in each odd round, for as many rounds as its sum. */
  @Test
  void aLoopHoldsABranchAndMayNotRunAtAll() throws IOException {
    for (String name : List.of("looping.pt2", "looping-core.pt2")) {
      Program loaded = Program.load(Models.file(name));
      for (Program program : List.of(loaded, SavedProgramTest.sent(loaded))) {
        assertThat(program.run(Ops.ones(3)).get(0).toFloatArray()).isEqualTo(new float[] {4, 4, 4});
        assertThat(program.run(Ops.ones(3).mul(2)).get(0).toFloatArray())
            .isEqualTo(new float[] {18, 18, 18});
        assertThat(program.run(Ops.ones(3).neg()).get(0).toFloatArray()).isEqualTo(new float[3]);
        assertThat(program.toString()).isEqualTo(loaded.toString());
      }
    }
  }

  @Test
  void onlyAProgramWithControlFlowNeedsTheSecondVersionOfTheFormat() throws IOException {
    Path file = scratch.resolve("saved");
    Program.load(Models.file("mlp.pt2")).save(file);
    assertThat(Files.readAllBytes(file)[8]).isEqualTo(1);
    Program.load(Models.file("looping.pt2")).save(file);
    assertThat(Files.readAllBytes(file)[8]).isEqualTo(2);
    assertThat(
            Program.load(Models.file("version-2.opsmith")).run(Ops.ones(3)).get(0).toFloatArray())
        .isEqualTo(new float[] {4, 4, 4});
  }
}
