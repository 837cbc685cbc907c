package dev.opsmith.aten.sparse;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.SparseCpu;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes sparse tensors, and takes them apart. Every dimension is sparse, so each value is a number.
 */
public final class SparseTensors {
  private SparseTensors() {}

  /**
   * Returns a sparse tensor with copies of these values. Those at one position add up.
   *
   * @param indices a row for each dimension, and a column for each value
   * @param isCoalesced ignored
   */
  @Op("sparse_coo_tensor")
  @Overload("indices_size")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor sparseCooTensor(
      Tensor indices,
      Tensor values,
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable Boolean isCoalesced) {
    check(
        layout != Layout.STRIDED && Device.CPU.equals(device == null ? values.device() : device),
        "sparse tensors are SPARSE_COO, and on the CPU");
    check(
        indices.layout() == Layout.STRIDED && values.layout() == Layout.STRIDED,
        "its indices and values must be dense; use to_dense");
    check(
        values.dim() == 1
            && Arrays.equals(indices.shape(), new long[] {size.length, values.numel()})
            && indices.dtype().isInteger(),
        "shape %s needs a list of values and integer indices with a row for each dimension and a column for each value, but got %s and %s",
        size,
        values,
        indices);
    check(!values.dtype().isComplex(), "a sparse tensor cannot be %s", values.dtype());
    Arguments.count(size);
    List<Tensor> coordinates =
        IntStream.range(0, size.length).mapToObj(dim -> indices.get(dim).to(Device.CPU)).toList();
    for (int dim = 0; dim < size.length && values.numel() > 0; dim++) {
      long least = coordinates.get(dim).min().getLong();
      long position = least < 0 ? least : coordinates.get(dim).max().getLong();
      check(
          position >= 0 && position < size[dim],
          "shape %s has no position %s in dimension %s",
          size,
          position,
          dim);
    }
    return CooStorage.tensor(
        size,
        CooStorage.keys(size, coordinates, values.numel()),
        values.to(Device.CPU, dtype == null ? values.dtype() : dtype, false, true),
        false);
  }

  /** Returns a sparse tensor that is just large enough for these indices. */
  @Op("sparse_coo_tensor")
  @Overload("indices")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor sparseCooTensor(
      Tensor indices,
      Tensor values,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory,
      @Default("None") @Nullable Boolean isCoalesced) {
    check(indices.dim() == 2, "indices is %s, and must have a row for each dimension", indices);
    long[] size =
        (indices.numel() == 0 ? indices.newZeros(indices.size(0)) : indices.amax(1).add(1).clamp(0))
            .toLongArray();
    return Ops.sparseCooTensor(
        indices, values, size, dtype, layout, device, pinMemory, isCoalesced);
  }

  /** Returns a sparse tensor that stores no values, by default float32. */
  @Op("sparse_coo_tensor")
  @Overload("size")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor sparseCooTensor(
      long[] size,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("False") @Nullable Boolean pinMemory) {
    return Ops.sparseCooTensor(
        Tensor.zeros(DType.INT64, size.length, 0), Ops.zeros(0), size, dtype, layout, device);
  }

  /** Returns a sparse tensor that stores the elements which are not zero. */
  @Op("to_sparse")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor toSparse(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Layout layout,
      @Length(2) @Default("None") long @Nullable [] blocksize,
      @Default("None") @Nullable Long denseDim) {
    check(
        layout != Layout.STRIDED && blocksize == null && (denseDim == null || denseDim == 0),
        "only SPARSE_COO without blocks or dense dimensions is supported, but got %s, %s and %s",
        layout,
        blocksize,
        denseDim);
    if (self.storage() instanceof CooStorage coo) {
      return coo.with(coo.values);
    }
    Tensor flat = self.to(Device.CPU).flatten();
    Tensor keys = flat.nonzero().flatten();
    return CooStorage.tensor(self.shape(), keys, flat.get(keys), true);
  }

  /** Does {@code to_sparse}; the number must be that of all dimensions. */
  @Op("to_sparse")
  @Overload("sparse_dim")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor toSparse(Tensor self, long sparseDim) {
    return self.toSparse(null, null, self.dim() - sparseDim);
  }

  /**
   * Returns a strided copy.
   *
   * @param maskedGrad ignored: every element has a gradient, stored or not
   */
  @Op("to_dense")
  @Composite
  public static Tensor toDense(
      Tensor self,
      @Default("None") @Nullable DType dtype,
      @KeywordOnly @Default("None") @Nullable Boolean maskedGrad) {
    if (self.storage() instanceof CooStorage) {
      return SparseLayouts.denseCopy(self, dtype);
    }
    return self.to(dtype == null ? self.dtype() : dtype, false, true);
  }

  /** Returns the same sparse tensor with its values in order, and one at each position. */
  @Op("coalesce")
  @Composite
  public static Tensor coalesce(@Aliased Tensor self) {
    CooStorage coo = CooStorage.of(self);
    return coo.isCoalesced ? self : Tensor.over(coo.coalesced(), coo.shape);
  }

  @Kernel(value = "aten::coalesce", backend = SparseCpu.class)
  static Tensor coalesceKernel(Tensor self) {
    return coalesce(self);
  }

  /** Returns whether a sparse tensor is known to be coalesced. */
  @Op("is_coalesced")
  @Composite
  public static boolean isCoalesced(Tensor self) {
    return CooStorage.of(self).isCoalesced;
  }

  /** Returns the number of stored values. */
  @Op("_nnz")
  @Composite
  public static long stored(Tensor self) {
    return CooStorage.of(self).values.numel();
  }

  /** Returns the positions of the coalesced values, a column for each. */
  @Op("indices")
  @Composite
  @Tags({Tag.DATA_DEPENDENT_SHAPE, Tag.NON_DIFFERENTIABLE})
  public static Tensor indices(@Aliased Tensor self) {
    return CooStorage.of(self).coalesced().indices();
  }

  /** Returns a copy of the coalesced values. */
  @Op("values")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor values(@Aliased Tensor self) {
    return CooStorage.of(self).coalesced().values.clone();
  }

  @Derivative(
      of = "aten::sparse_coo_tensor.indices_size",
      wrt = "values",
      ignores = {"dtype", "layout", "device", "pin_memory", "is_coalesced"})
  static Tensor storedGradient(Tensor grad, Tensor indices) {
    return grad.flatten()
        .get(
            CooStorage.keys(
                grad.shape(),
                IntStream.range(0, grad.dim()).mapToObj(dim -> indices.get(dim)).toList(),
                indices.size(1)));
  }

  @Derivative(
      of = "aten::to_sparse",
      wrt = "self",
      ignores = {"layout", "blocksize", "dense_dim"})
  static Tensor toSparseGradient(Tensor grad) {
    return grad;
  }

  @Derivative(
      of = "aten::to_dense",
      wrt = "self",
      ignores = {"dtype", "masked_grad"})
  static Tensor toDenseGradient(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::coalesce", wrt = "self")
  static Tensor coalesceGradient(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::values", wrt = "self")
  static Tensor valuesGradient(Tensor grad, Tensor self) {
    return CooStorage.of(self).coalesced().with(grad);
  }
}
