package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.testing.OpCheck;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class SparseTest {
  private static final Tensor MATRIX =
      Ops.sparseCooTensor(
          Tensor.of(new long[] {1, 0, 1, 2, 0, 2}, 2, 3),
          Tensor.of(new float[] {1, 2, 3}),
          new long[] {2, 3});

  @Test
  void valuesAtOnePositionAddUp() {
    assertThat(MATRIX.isCoalesced()).isFalse();
    assertThat(MATRIX.toDense().toLongArray()).isEqualTo(new long[] {2, 0, 0, 0, 0, 4});
    assertThat(MATRIX.coalesce().isCoalesced()).isTrue();
    assertThat(MATRIX.indices().toLongArray()).isEqualTo(new long[] {0, 1, 0, 2});
    assertThat(MATRIX.values().toLongArray()).isEqualTo(new long[] {2, 4});
    assertThat(MATRIX.toString()).startsWith("Tensor(float32, shape=[2, 3], SparseCpu)\nindices: ");
  }

  @Test
  void everyKernelAgreesWithTheDenseOne() {
    Random random = new Random(5);
    for (DType dtype : List.of(DType.INT32, DType.INT64, DType.FLOAT32, DType.FLOAT64)) {
      for (int count : new int[] {0, 1, 12}) {
        Tensor a = sparse(random, dtype, count);
        Tensor b = sparse(random, dtype, 7);
        Tensor dense = Ops.arange(12).view(3, 4).to(dtype);
        check("add.Tensor", "self", a, "other", b, "alpha", 2);
        check("add.Tensor", "self", dense, "other", a);
        check("sub.Tensor", "self", a, "other", b);
        check("mul.Tensor", "self", a, "other", b);
        check("mul.Tensor", "self", dense.get(1), "other", a);
        check("mul.Scalar", "self", a, "other", 0.5);
        check("neg", "self", a);
        check("mm", "self", a, "mat2", dense.t());
        check("mm", "self", dense.t(), "mat2", a);
        check("mv", "self", a, "vec", dense.get(2));
        check("linear", "input", dense, "weight", a);
        check("sum", "self", a);
        check("sum.dim_IntList", "self", a, "dim", List.of(0), "keepdim", count > 0);
        check("transpose.int", "self", a, "dim0", 0, "dim1", -1);
        check("to.dtype", "self", a, "dtype", DType.FLOAT64, "copy", true);
        check("clone", "self", a);
        check("to_dense", "self", a);
        check("to_sparse", "self", dense);
        assertThat(a.toDense().toSparse(2).toLongArray()).isEqualTo(a.toLongArray());
      }
    }
  }

  @Test
  void costFollowsTheStoredValues() {
    long n = 1_000_000;
    Tensor rows = Ops.arange(n);
    Tensor shift =
        Ops.sparseCooTensor(Ops.stack(List.of(rows, rows.add(1).remainder(n))), Ops.ones(n));

    Tensor product = shift.t().mv(rows.to(DType.FLOAT32));

    assertThat(shift.numel()).isEqualTo(n * n);
    assertThat(product.narrow(0, 0, 3).toLongArray()).isEqualTo(new long[] {n - 1, 0, 1});
    assertThat(shift.add(shift).sum().getLong()).isEqualTo(2 * n);
  }

  @Test
  void gradientsReachValuesAndDenseOperands() {
    Tensor values = Tensor.of(new double[] {5, 7}).requireGrad();
    Tensor vector = Tensor.of(new double[] {2, 3}).requireGrad();
    Tensor matrix =
        Ops.sparseCooTensor(Tensor.of(new long[] {0, 0, 1, 0}, 2, 2), values, new long[] {2, 2});

    matrix.mv(vector).sum().add(matrix.t().values().get(0)).backward();

    assertThat(values.grad().toLongArray()).isEqualTo(new long[] {3, 3});
    assertThat(vector.grad().toLongArray()).isEqualTo(new long[] {7, 5});
  }

  @Test
  void whatIsNotSparseOrDoesNotFitIsRefused() {
    assertThat(Ops.zeros(new long[] {4, 4}, null, Layout.SPARSE_COO).values().numel()).isEqualTo(0);
    assertRefused(
        () -> Ops.sparseCooTensor(Tensor.of(new long[] {3}, 1, 1), Ops.ones(1), new long[] {3}),
        "shape [3] has no position 3");
    assertRefused(() -> Ops.ones(2).values(), "aten::values", "not sparse");
    assertRefused(() -> MATRIX.add(1), "to_dense");
    assertThat(assertThrows(UnsupportedOperationException.class, MATRIX::exp))
        .hasMessageThat()
        .contains("aten::exp has no kernel for SparseCpu");
    assertThat(assertThrows(UnsupportedOperationException.class, () -> MATRIX.select(0, 0)))
        .hasMessageThat()
        .startsWith("aten::select.int: there is no kernel for SparseCpu");
  }

  private static Tensor sparse(Random random, DType dtype, int count) {
    Tensor indices =
        Ops.stack(
            List.of(
                Tensor.of(random.longs(count, 0, 3).toArray()),
                Tensor.of(random.longs(count, 0, 4).toArray())));
    return Ops.sparseCooTensor(
        indices, Tensor.of(random.longs(count, -5, 5).toArray()), new long[] {3, 4}, dtype);
  }

  private static void check(String name, Object... pairs) {
    Map<String, Object> arguments = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      arguments.put((String) pairs[i], pairs[i + 1]);
    }
    OpCheck.of("aten::" + name).check(arguments);
  }

  @Test
  void sparseValuesAreRefused() {
    assertRefused(
        () -> Ops.sparseCooTensor(Ops.arange(2).view(1, 2), Ops.ones(2).toSparse(), new long[] {2}),
        "must be dense");
  }

  @Test
  void oneWithoutDimensionsPromotesAsADenseOneDoes() {
    assertThat(Ops.ones().toSparse().mul(Ops.ones().to(DType.FLOAT64)).dtype())
        .isEqualTo(DType.FLOAT64);
  }
}
