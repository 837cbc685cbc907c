package dev.opsmith.aten.sparse;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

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
    String op = "aten::add.Tensor";
    require(
        !self.isNumber() && !other.isNumber(),
        op,
        "adding a number would fill a sparse tensor; use to_dense");
    if (!(self.storage() instanceof Coo left && other.storage() instanceof Coo right)) {
      return within(op, () -> dense(self).add(dense(other), alpha));
    }
    require(
        Arrays.equals(left.shape, right.shape),
        op,
        "sparse %s and %s must have one shape",
        self,
        other);
    Tensor scaled = left.values.newZeros(right.values.shape()).add(right.values, alpha);
    return Coo.tensor(
            op,
            left.shape,
            Ops.cat(List.of(left.keys, right.keys)),
            Ops.cat(List.of(left.values, scaled)),
            false)
        .coalesce();
  }

  /** A dense operand stretches to the sparse one's shape. */
  @Kernel(value = "aten::mul.Tensor", backend = SparseCpu.class)
  static Tensor mul(Tensor self, Tensor other) {
    String op = "aten::mul.Tensor";
    if (!(self.storage() instanceof Coo left)) {
      return mul(other, self);
    }
    if (other.storage() instanceof Coo right) {
      require(
          Arrays.equals(left.shape, right.shape),
          op,
          "sparse %s and %s must have one shape",
          self,
          other);
      return intersect(op, left.coalesced(), right.coalesced());
    }
    // Bools that share a position must become one before they become numbers.
    Coo own = self.dtype() == DType.BOOL ? left.coalesced() : left;
    // The values have a dimension even if the tensor has none, and would then decide the dtype.
    Tensor values =
        self.dim() == 0 ? own.values.to(Promotion.of(List.of(self, other))) : own.values;
    return own.with(
        op,
        values.mul(
            other.dim() == 0
                ? other
                : Arguments.stretch(op, other, own.shape)
                    .index(new ArrayList<>(own.coordinates()))));
  }

  @Kernel(value = "aten::neg", backend = SparseCpu.class)
  static Tensor neg(Tensor self) {
    Coo coo = Coo.of("aten::neg", self);
    return coo.with("aten::neg", coo.values.neg());
  }

  @Kernel(value = "aten::sum", backend = SparseCpu.class)
  static Tensor sum(Tensor self, @Nullable DType dtype) {
    return addends(Coo.of("aten::sum", self), dtype).values.sum(dtype);
  }

  /** The result is sparse if it has dimensions. */
  @Kernel(value = "aten::sum.dim_IntList", backend = SparseCpu.class)
  static Tensor sum(Tensor self, long @Nullable [] dim, boolean keepdim, @Nullable DType dtype) {
    String op = "aten::sum.dim_IntList";
    boolean[] along = Arguments.dimsOrAll(op, self, dim);
    int[] kept = IntStream.range(0, along.length).filter(each -> keepdim || !along[each]).toArray();
    if (kept.length == 0) {
      return sum(self, dtype);
    }
    Coo coo = addends(Coo.of(op, self), dtype);
    List<Tensor> coordinates = coo.coordinates();
    long[] shape =
        IntStream.of(kept).mapToLong(each -> along[each] ? 1 : self.size(each)).toArray();
    List<Tensor> left =
        IntStream.of(kept)
            .mapToObj(each -> along[each] ? Tensor.number(0) : coordinates.get(each))
            .toList();
    DType total =
        dtype != null ? dtype : self.dtype().isFloatingPoint() ? self.dtype() : DType.INT64;
    return Coo.tensor(
            op, shape, Coo.keys(shape, left, coo.keys.numel()), coo.values.to(total), false)
        .coalesce();
  }

  /** One operand is dense, and so is the result. */
  @Kernel(value = "aten::mm", backend = SparseCpu.class)
  static Tensor mm(Tensor self, Tensor mat2) {
    String op = "aten::mm";
    require(
        self.dim() == 2 && mat2.dim() == 2 && self.size(1) == mat2.size(0),
        op,
        "%s and %s cannot be multiplied",
        self,
        mat2);
    require(
        self.layout() != mat2.layout(),
        op,
        "%s and %s are both sparse; use to_dense on one",
        self,
        mat2);
    Arguments.sameDtype(op, self, mat2);
    require(self.dtype() != DType.BOOL, op, "there is no such operation on bool");
    return self.storage() instanceof Coo left
        ? product(op, left, mat2)
        : product(op, Coo.of(op, mat2.t()), self.t()).t().contiguous();
  }

  private static Tensor product(String op, Coo left, Tensor right) {
    boolean isFloating = right.dtype().isFloatingPoint();
    Tensor result =
        Outputs.allocate(
            op, isFloating ? DType.FLOAT64 : DType.INT64, left.shape[0], right.size(1));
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

  private static Tensor intersect(String op, Coo left, Coo right) {
    long[] rightKeys = right.keys.toLongArray();
    Tensor found =
        Tensor.wrap(
            LongStream.of(left.keys.toLongArray())
                .mapToInt(key -> Arrays.binarySearch(rightKeys, key))
                .toArray());
    Tensor isShared = found.ge(0);
    return Coo.tensor(
        op,
        left.shape,
        left.keys.get(isShared),
        left.values.get(isShared).mul(right.values.get(found.get(isShared))),
        true);
  }

  /** Values that share a position may only be cast once they have been added up. */
  private static Coo addends(Coo coo, @Nullable DType dtype) {
    return coo.dtype() == DType.BOOL || dtype != null ? coo.coalesced() : coo;
  }

  private static Tensor dense(Tensor tensor) {
    return tensor.layout() == Layout.STRIDED ? tensor : tensor.toDense();
  }
}
