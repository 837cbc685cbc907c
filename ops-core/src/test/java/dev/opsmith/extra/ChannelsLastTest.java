package dev.opsmith.extra;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.program.Program;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The kernels for images whose channels come last, against ATen's in float64. */
@org.junit.jupiter.api.Tag("kernels")
final class ChannelsLastTest {
  private final Random random = new Random(1);
  private final Generator generator = Generator.seeded(1);

  @Test
  void convolutionsOfEveryKind() {
    for (int trial = 0; trial < 150; trial++) {
      int groups = trial % 3 == 0 ? 1 : trial % 3 == 1 ? between(2, 3) : between(2, 40);
      boolean isDepthwise = trial % 3 == 2;
      check(
          between(1, 2),
          between(9, 14),
          between(9, 14),
          isDepthwise ? 1 : between(1, 40),
          isDepthwise ? 1 : between(1, 40),
          groups,
          pair(1, 4),
          pair(1, 3),
          pair(0, 5),
          pair(1, 2));
    }
  }

  @Test
  void winogradsMethodAtAwkwardSizes() {
    for (int trial = 0; trial < 12; trial++) {
      check(
          between(1, 3),
          between(15, 23),
          between(15, 23),
          between(24, 45),
          between(24, 45),
          1,
          pair(3, 3),
          pair(1, 1),
          pair(0, 7),
          pair(1, 1));
    }
    check(1, 14, 14, 270, 300, 1, pair(3, 3), pair(1, 1), pair(1, 1), pair(1, 1));
    check(1, 70, 66, 32, 32, 1, pair(3, 3), pair(1, 1), pair(1, 1), pair(1, 1));
  }

  @Test
  void pointwiseFiltersOverSeveralBlocks() {
    check(1, 23, 23, 300, 270, 1, pair(1, 1), pair(1, 1), pair(0, 0), pair(1, 1));
    check(2, 1, 1, 30, 20, 2, pair(1, 1), pair(1, 1), pair(0, 0), pair(1, 1));
  }

  @Test
  void maxPoolingKeepsNaN() {
    for (int trial = 0; trial < 40; trial++) {
      Tensor images = noise(2, between(4, 9), between(4, 9), between(1, 40));
      images.view(-1).get(random.nextInt((int) images.numel())).fill_(Double.NaN);
      long[] kernel = pair(2, 4);
      long[] stride = pair(1, 3);
      long[] padding = pair(0, 1);
      assertThat(
              OpsmithOps.Internal.maxPoolNhwc(images, kernel, stride, padding, trial % 2 == 0)
                  .toDoubleArray())
          .isEqualTo(
              OpsmithOps.Internal.maxPoolNhwc(
                      images.to(DType.FLOAT64), kernel, stride, padding, trial % 2 == 0)
                  .toDoubleArray());
    }
  }

  /**
   * It also runs as a program, whose filters are kept packed and whose kernel is given an epilogue.
   */
  private void check(
      int batch,
      int height,
      int width,
      long inputs,
      long outputs,
      long groups,
      long[] kernel,
      long[] stride,
      long[] padding,
      long[] dilation) {
    Tensor images = noise(batch, height, width, inputs * groups);
    Tensor filters =
        noise(kernel[0], kernel[1], inputs, outputs * groups)
            .div_(Math.sqrt((double) (kernel[0] * kernel[1] * inputs)));
    Tensor bias = random.nextBoolean() ? noise(outputs * groups) : null;
    Tensor scale = noise(outputs * groups);
    UnaryOperator<Tensor> layer =
        x ->
            OpsmithOps.Internal.convolutionNhwc(
                    x,
                    filters.to(x.dtype()),
                    bias == null ? null : bias.to(x.dtype()),
                    stride,
                    padding,
                    dilation,
                    groups)
                .mul(scale)
                .add(1);

    Tensor result = layer.apply(images);
    Results.assertClose(result, layer.apply(images.to(DType.FLOAT64)).to(DType.FLOAT32));
    assertThat(Program.trace(layer, images).run(images).get(0).toFloatArray())
        .isEqualTo(result.toFloatArray());
  }

  /** It starts inside its storage. */
  private Tensor noise(long... shape) {
    return Ops.randn(new long[] {Arguments.count(shape) + 3}, generator).slice(0, 3L).view(shape);
  }

  private int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  private long[] pair(int least, int most) {
    return new long[] {between(least, most), between(least, most)};
  }
}
