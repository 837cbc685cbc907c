package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.Index;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernels")
final class OverlapTest {
  @Test
  void aMatrixIsSquaredIntoItself() {
    Tensor matrix = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);

    assertThat(matrix.mmOut(matrix, matrix).toLongArray()).isEqualTo(new long[] {7, 10, 15, 22});
  }

  @Test
  void aShiftedStridedViewIsReadBeforeItIsWritten() {
    Tensor v = Ops.arange(8).get(Index.slice(0, 8, 2));

    v.get(Index.from(1)).add_(v.get(Index.slice(0, -1)));

    assertThat(v.toLongArray()).isEqualTo(new long[] {0, 2, 6, 10});
  }

  @Test
  void theSameViewAndDisjointRangesWork() {
    Tensor x = Ops.arange(4);

    x.add_(x).narrow(0, 0, 2).mul_(x.narrow(0, 2, 2));

    assertThat(x.toLongArray()).isEqualTo(new long[] {0, 12, 4, 6});
  }

  @Test
  void twoWrappersOfOneArrayOverlap() {
    long[] array = {1, 2, 3, 4};

    Tensor.wrap(array, 2, 2).copy_(Tensor.wrap(array, 2, 2).t());

    assertThat(array).isEqualTo(new long[] {1, 3, 2, 4});
  }

  @Test
  void indexPutReadsItsIndicesAndValuesFirst() {
    Tensor x = Tensor.of(new long[] {1, 2, 0});

    assertThat(x.indexPut_(List.of(x), x).toLongArray()).isEqualTo(new long[] {0, 1, 2});
  }

  @Test
  void anyTwoViewsOfOneStorageGiveWhatCopiesWould() {
    Random random = new Random(4);
    List<BinaryOperator<Tensor>> writes =
        List.of(
            Tensor::add_,
            Tensor::copy_,
            (target, input) -> input.mulOut(target.t(), target),
            (target, input) -> input.negOut(target));
    for (int trial = 0; trial < 2000; trial++) {
      Tensor storage = Ops.arange(30.0);
      Tensor target =
          storage.asStrided(
              new long[] {3, 3},
              random.nextBoolean() ? new long[] {6, 2} : new long[] {1, 3},
              random.nextLong(8));
      Tensor input =
          storage.asStrided(new long[] {3, 3}, random.longs(2, 0, 6).toArray(), random.nextLong(8));
      BinaryOperator<Tensor> write = writes.get(trial % writes.size());
      float[] expected = write.apply(target.clone(), input.clone()).toFloatArray();

      assertThat(write.apply(target, input).toFloatArray()).isEqualTo(expected);
    }
  }

  @Test
  void aTargetWhoseElementsOverlapIsRefused() {
    Tensor one = Ops.ones(1);
    Tensor target = one.expand(2, 2);
    Tensor other = Ops.ones(2, 2);

    assertRefused(() -> target.add_(other), "aten::add_.Tensor", "overlap");
    assertRefused(() -> other.expOut(target), "aten::exp.out", "overlap");
    assertRefused(() -> other.mmOut(other, target), "aten::mm.out", "overlap");
    assertRefused(() -> target.copy_(other), "aten::copy_", "overlap");
    assertRefused(() -> target.fill_(0), "aten::fill_.Scalar", "overlap");
    assertRefused(() -> target.set(0, Index.of(Ops.arange(1))), "aten::index_put_", "overlap");
    assertThat(one.getDouble(0)).isEqualTo(1);
  }

  @Test
  void aRefusalHalfWayChangesNothing() {
    Tensor x = Tensor.of(new long[] {7, 8, 9});

    assertRefused(
        () -> x.remainder_(Tensor.of(new long[] {2, 3, 0})), "aten::remainder_.Tensor", "zero");
    assertRefused(
        () -> x.set(0, Index.of(Tensor.of(new long[] {0, 3}))), "aten::index_put_", "position 3");
    assertThat(x.toLongArray()).isEqualTo(new long[] {7, 8, 9});
  }
}
