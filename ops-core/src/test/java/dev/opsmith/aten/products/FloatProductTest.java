package dev.opsmith.aten.products;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Vectors;
import org.junit.jupiter.api.Test;

final class FloatProductTest {
  @Test
  void vectorLoopsGiveTheScalarLoopsBitsAtAwkwardSizes() {
    assertWithMessage("the vector loops are the ones under test")
        .that(Vectors.isEnabled())
        .isTrue();
    Generator generator = Generator.seeded(1);
    for (long rows : new long[] {1, 2, 3, 5, 6, 7, 14}) {
      for (long depth : new long[] {1, 3, 4, 255, 257, 515}) {
        for (long columns : new long[] {1, 15, 16, 33, 96, 129, 273}) {
          for (int layout = 0; layout < 4; layout++) {
            Tensor left = Ops.randn(new long[] {rows, depth}, generator);
            Tensor right = Ops.randn(new long[] {depth, columns}, generator);
            left = layout % 2 == 0 ? left : left.t().contiguous().t();
            right = layout / 2 == 0 ? right : right.t().contiguous().t();
            assertThat(product(true, left, right)).isEqualTo(product(false, left, right));
          }
        }
      }
    }
  }

  private static float[] product(boolean usesVectors, Tensor left, Tensor right) {
    Tensor out = Ops.ones(left.size(0), right.size(1));
    new FloatProduct(usesVectors)
        .add(
            FloatMatrix.of(left, 0),
            FloatMatrix.of(right, 0),
            FloatMatrix.of(out, 0),
            (int) left.size(0),
            (int) left.size(1),
            (int) right.size(1));
    return out.toFloatArray();
  }
}
