package dev.opsmith.samples.layers;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.testing.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

final class LayersTest {
  private final Tensor x = Tensor.of(new double[] {3, -4, 0, 2}, 2, 2);

  @Test
  void oneBodyServesEveryFormAndDtype() {
    assertThat(LayersOps.softClip(x, 2).getDouble(0, 1)).isWithin(1e-15).of(2 * Math.tanh(-2));
    assertThat(LayersOps.softClip(Ops.arange(3)).dtype()).isEqualTo(DType.FLOAT32);
    assertThat(LayersOps.softClip_(x).getDouble(0, 0)).isEqualTo(DoubleMath.tanh(3));
  }

  @Test
  void linesAreScaledAndMeasured() {
    assertThat(LayersOps.rmsNorm(x, 0).getDouble(0, 0)).isWithin(1e-15).of(3 / Math.sqrt(12.5));
    assertThat(LayersOps.weightedRmsNorm(x, Tensor.of(new double[] {1, 2}), 0, 0).getDouble(1, 1))
        .isWithin(1e-15)
        .of(4 / Math.sqrt(10));
    assertThat(LayersOps.rowRange(x, 0).toDoubleArray()).isEqualTo(new double[] {3, 6});
  }

  @Test
  void schemasKeepTheirPromises() {
    for (String name : List.of("soft_clip", "rms_norm", "row_range")) {
      OpCheck.of("layers::" + name).check();
    }
  }
}
