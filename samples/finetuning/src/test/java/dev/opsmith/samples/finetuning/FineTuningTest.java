package dev.opsmith.samples.finetuning;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FineTuningTest {
  @Test
  void fiftyStepsFollowPyTorchsAndTheResultCanBeSaved(@TempDir Path folder) throws IOException {
    FineTuning tuning = new FineTuning(FineTuning.exported());
    Map<String, Tensor> run = FineTuning.pyTorchsRun();
    Tensor batches = run.get("batches").to(DType.INT64);

    double[] losses = batches.unbind(0).stream().mapToDouble(tuning::step).toArray();

    assertThat(losses).hasLength(50);
    assertClose(Tensor.wrap(losses), run.get("losses").to(DType.FLOAT64), 0, 1e-3);
    assertThat(losses[49]).isLessThan(losses[0] / 2);
    tuning.model().save(folder.resolve("tuned"));
    assertClose(
        Program.load(folder.resolve("tuned")).run(batches.get(0)).get(0),
        tuning.model().run(batches.get(0)).get(0));
  }
}
