package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.Generator;
import dev.opsmith.Ops;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class FloatLoopsTest {
  @Test
  void vectorLoopsGiveTheScalarLoopsBitsAtEveryLength() {
    assertWithMessage("the vector loops are the ones under test")
        .that(Vectors.isEnabled())
        .isTrue();
    float[] x = Ops.randn(new long[] {9000}, Generator.seeded(1)).mul(5).toFloatArray();
    IntStream.concat(IntStream.range(0, 200), IntStream.of(4095, 4096, 4097, 4161, 8321))
        .forEach(
            length ->
                assertThat(results(new FloatLoops(true), x, length))
                    .isEqualTo(results(new FloatLoops(false), x, length)));
  }

  private static List<Object> results(FloatLoops loops, float[] x, int length) {
    float[] out = new float[6 * length + 1];
    loops.softmax(x, 3, length, out, 1);
    loops.logSoftmax(x, 3, length, out, 1 + length);
    loops.affine(x, 5, length, 0.3f, 1.7f, -2, out, 1 + 2 * length);
    loops.affine(x, 7, length, 0.3f, 1.7f, x, 0, x, 1, out, 1 + 3 * length);
    loops.scale(x, 7, length, 0.3f, x, 2, out, 1 + 4 * length);
    loops.addScaled(x, 7, length, 0.3f, x, 2, out, 1 + 5 * length);
    return List.of(
        loops.largest(x, 3, length, 1),
        loops.largest(x, 3, length, -1),
        loops.sum(x, 1, length),
        loops.products(x, 2, x, 9, length, 0.1f),
        Arrays.toString(out));
  }
}
