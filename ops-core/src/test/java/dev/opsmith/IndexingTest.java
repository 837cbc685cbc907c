package dev.opsmith;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Index.all;
import static dev.opsmith.Index.at;
import static dev.opsmith.Index.newAxis;
import static dev.opsmith.Index.rest;
import static dev.opsmith.Index.slice;
import static dev.opsmith.Refusals.assertRefused;

import org.junit.jupiter.api.Test;

final class IndexingTest {
  private final Tensor cube = Ops.arange(24).view(2, 3, 4);

  @Test
  void readsAndWritesOneElement() {
    cube.set(1L << 60, 1, -1, 0);

    assertThat(cube.getLong(1, 2, 0)).isEqualTo(1L << 60);
    assertThat(cube.get(0, 1, 2).item()).isEqualTo(Scalar.of(6));
    assertRefused(() -> cube.getDouble(0, 3, 0), "[2, 3, 4]", "[0, 3, 0]");
    assertRefused(() -> cube.set(1, 0, 0), "[0, 0]");
    assertRefused(cube::item, "24 elements");
  }

  @Test
  void positionsAndSlicesGiveViews() {
    Tensor view = cube.get(at(1), newAxis(), rest(), slice(1, 4, 2));

    assertThat(view.shape()).isEqualTo(new long[] {1, 3, 2});
    assertThat(view.toLongArray()).isEqualTo(new long[] {13, 15, 17, 19, 21, 23});
    assertThat(view.storage()).isSameInstanceAs(cube.storage());
  }

  @Test
  void masksAndTensorsOfPositionsGiveCopies() {
    Index ends = Index.of(Tensor.of(new int[] {0, -1}));

    assertThat(cube.get(cube.remainder(10).eq(0)).toLongArray()).isEqualTo(new long[] {0, 10, 20});
    assertThat(cube.get(ends, all(), ends).toLongArray())
        .isEqualTo(new long[] {0, 4, 8, 15, 19, 23});
    assertThat(cube.get(at(0), all(), ends).toLongArray())
        .isEqualTo(new long[] {0, 3, 4, 7, 8, 11});
    assertThat(cube.get(cube.any()).shape()).isEqualTo(new long[] {1, 2, 3, 4});
  }

  @Test
  void putWritesWhereGetReads() {
    Tensor matrix = Ops.zeros(2, 3);

    matrix.set(Ops.arange(3), at(0)).set(0.5, Index.of(matrix.eq(0)));

    assertThat(matrix.toDoubleArray()).isEqualTo(new double[] {0.5, 1, 2, 0.5, 0.5, 0.5});
  }

  @Test
  void refusesASubscriptThatDoesNotFit() {
    assertRefused(() -> cube.get(0, 0, 0, 0), "4 dimensions", "[2, 3, 4]");
    assertRefused(() -> cube.get(2), "position 2");
    assertRefused(() -> cube.get(Ops.ones(2)), "float32");
  }
}
