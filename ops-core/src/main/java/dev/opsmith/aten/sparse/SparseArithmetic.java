package dev.opsmith.aten.sparse;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.SparseCpu;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Promotion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The kernels that compute with sparse tensors. An element that is not stored is an exact zero. */
final class SparseArithmetic {
  private SparseArithmetic() {}

  /** Two sparse tensors give a sparse one, and otherwise the result is dense. */
  @Kernel(value = "aten::add.Tensor", backend = SparseCpu.class)
  static Tensor add(Tensor self, Tensor other, Scalar alpha) {
    check(
        !self.isNumber() && !other.isNumber(),
        "adding a number would fill a sparse tensor; use to_dense");
    if (!(self.storage() instanceof CooStorage left
        && other.storage() instanceof CooStorage right)) {
      return dense(self).add(dense(other), alpha);
    }
    check(
        Arrays.equals(left.shape, right.shape),
        "sparse %s and %s must have one shape",
        self,
        other);
    Tensor scaled = left.values.newZeros(right.values.shape()).add(right.values, alpha);
    return CooStorage.tensor(
            left.shape,
            Ops.cat(List.of(left.keys, right.keys)),
            Ops.cat(List.of(left.values, scaled)),
            false)
        .coalesce();
  }

  /** A dense operand stretches to the sparse one's shape. */
  @Kernel(value = "aten::mul.Tensor", backend = SparseCpu.class)
  static Tensor mul(Tensor self, Tensor other) {
    if (!(self.storage() instanceof CooStorage left)) {
      return mul(other, self);
    }
    if (other.storage() instanceof CooStorage right) {
      check(
          Arrays.equals(left.shape, right.shape),
          "sparse %s and %s must have one shape",
          self,
          other);
      return intersect(left.coalesced(), right.coalesced());
    }
    // Bools that share a position must become one before they become numbers.
    CooStorage own = self.dtype() == DType.BOOL ? left.coalesced() : left;
    // The values have a dimension even if the tensor has none, and would then decide the dtype.
    Tensor values =
        self.dim() == 0 ? own.values.to(Promotion.of(List.of(self, other))) : own.values;
    return own.with(
        values.mul(
            other.dim() == 0
                ? other
                : Arguments.stretch(other, own.shape).index(new ArrayList<>(own.coordinates()))));
  }

  @Kernel(value = "aten::neg", backend = SparseCpu.class)
  static Tensor neg(Tensor self) {
    CooStorage coo = CooStorage.of(self);
    return coo.with(coo.values.neg());
  }

  @Kernel(value = "aten::sum", backend = SparseCpu.class)
  static Tensor sum(Tensor self, @Nullable DType dtype) {
    return addends(CooStorage.of(self), dtype).values.sum(dtype);
  }

  /** The result is sparse if it has dimensions. */
  @Kernel(value = "aten::sum.dim_IntList", backend = SparseCpu.class)
  static Tensor sum(Tensor self, long @Nullable [] dim, boolean keepdim, @Nullable DType dtype) {
    boolean[] along = Arguments.dimsOrAll(self, dim);
    int[] kept = IntStream.range(0, along.length).filter(each -> keepdim || !along[each]).toArray();
    if (kept.length == 0) {
      return sum(self, dtype);
    }
    CooStorage coo = addends(CooStorage.of(self), dtype);
    List<Tensor> coordinates = coo.coordinates();
    long[] shape =
        IntStream.of(kept).mapToLong(each -> along[each] ? 1 : self.size(each)).toArray();
    List<Tensor> left =
        IntStream.of(kept)
            .mapToObj(each -> along[each] ? Tensor.number(0) : coordinates.get(each))
            .toList();
    DType total =
        dtype != null ? dtype : self.dtype().isFloatingPoint() ? self.dtype() : DType.INT64;
    return CooStorage.tensor(
            shape, CooStorage.keys(shape, left, coo.keys.numel()), coo.values.to(total), false)
        .coalesce();
  }

  /** One operand is dense, and so is the result. */
  @Kernel(value = "aten::mm", backend = SparseCpu.class)
  static Tensor mm(Tensor self, Tensor mat2) {
    check(
        self.dim() == 2 && mat2.dim() == 2 && self.size(1) == mat2.size(0),
        "%s and %s cannot be multiplied",
        self,
        mat2);
    check(
        self.layout() != mat2.layout(),
        "%s and %s are both sparse; use to_dense on one",
        self,
        mat2);
    Arguments.sameDtype(self, mat2);
    check(self.dtype() != DType.BOOL, "there is no such operation on bool");
    return self.storage() instanceof CooStorage left
        ? product(left, mat2)
        : product(CooStorage.of(mat2.t()), self.t()).t().contiguous();
  }

  private static Tensor product(CooStorage left, Tensor right) {
    boolean isFloating = right.dtype().isFloatingPoint();
    Tensor result =
        Outputs.allocate(isFloating ? DType.FLOAT64 : DType.INT64, left.shape[0], right.size(1));
    int width = (int) right.size(1);
    int step = (int) right.stride(1);
    long[] keys = left.keys.toLongArray();
    Storage factors = left.values.clone().storage();
    Storage terms = right.storage();
    for (int i = 0; i < keys.length; i++) {
      int to = (int) (keys[i] / left.shape[1] * width);
      int from = (int) (right.storageOffset() + keys[i] % left.shape[1] * right.stride(0));
      for (int column = 0; column < width; column++) {
        if (isFloating) {
          result.storage().doubles()[to + column] +=
              factors.getDouble(i) * terms.getDouble(from + column * step);
        } else {
          result.storage().longs()[to + column] +=
              factors.getLong(i) * terms.getLong(from + column * step);
        }
      }
    }
    return result.to(right.dtype());
  }

  private static Tensor intersect(CooStorage left, CooStorage right) {
    long[] rightKeys = right.keys.toLongArray();
    Tensor found =
        Tensor.wrap(
            LongStream.of(left.keys.toLongArray())
                .mapToInt(key -> Arrays.binarySearch(rightKeys, key))
                .toArray());
    Tensor isShared = found.ge(0);
    return CooStorage.tensor(
        left.shape,
        left.keys.get(isShared),
        left.values.get(isShared).mul(right.values.get(found.get(isShared))),
        true);
  }

  /** Values that share a position may only be cast once they have been added up. */
  private static CooStorage addends(CooStorage coo, @Nullable DType dtype) {
    return coo.dtype() == DType.BOOL || dtype != null ? coo.coalesced() : coo;
  }

  private static Tensor dense(Tensor tensor) {
    return tensor.layout() == Layout.STRIDED ? tensor : tensor.toDense();
  }
}
