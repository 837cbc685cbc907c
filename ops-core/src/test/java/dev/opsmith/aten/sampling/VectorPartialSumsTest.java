package dev.opsmith.aten.sampling;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Tensor;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Without the vector module this fails, rather than skip itself. */
final class VectorPartialSumsTest {
  @Test
  void agreesWithTheScalarLoopBitForBitAtEveryLength() {
    Random random = new Random(1);
    for (int length = PartialSums.LANES; length < 2 * PartialSums.BLOCK + 40; length++) {
      int start = random.nextInt(5);
      double[] doubles =
          random.doubles(start + length).map(value -> value < 0.1 ? -0.0 : value).toArray();
      boolean hasNegative = random.nextBoolean();
      doubles[start + random.nextInt(length)] = hasNegative ? -Float.MIN_VALUE : 0;
      float[] floats = Tensor.wrap(doubles).toFloatArray();
      double[] expected = new double[PartialSums.count(length)];
      double[] actual = new double[expected.length];

      assertThat(PartialSums.sumScalar(floats, start, 1, length, expected)).isEqualTo(hasNegative);
      assertThat(VectorPartialSums.sum(floats, start, length, actual)).isEqualTo(hasNegative);
      assertThat(actual).isEqualTo(expected);

      assertThat(PartialSums.sumScalar(doubles, start, 1, length, expected)).isEqualTo(hasNegative);
      assertThat(VectorPartialSums.sum(doubles, start, length, actual)).isEqualTo(hasNegative);
      assertThat(actual).isEqualTo(expected);
    }
  }
}
