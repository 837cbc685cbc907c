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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(name = "self", text = "a sparse tensor")
@ParamDoc(
    name = "indices",
    text =
        "the coordinates of the values, as a dense integer tensor of shape"
            + " {@code [dimensions, count]} with a column for each value; none may be negative")
@ParamDoc(
    name = "values",
    text =
        "the values to store, as a dense vector of shape {@code [count]}; they must not"
            + " be complex")
@ParamDoc(name = "size", text = "the shape of the result")
@ParamDoc(name = "dtype", text = "the dtype of the result; null means that of {@code values}")
@ParamDoc(
    name = "layout",
    text = "the layout of the result, which must be {@code SPARSE_COO} or null")
@ParamDoc(
    name = "device",
    text =
        "the device of the result, which must be the CPU; null means the device of"
            + " {@code values}")
@ParamDoc(
    name = "isCoalesced",
    text = "has no effect; the indices are never assumed to be sorted or distinct")
public final class SparseTensors {
  private SparseTensors() {}

  /**
   * Creates a sparse tensor in coordinate (COO) format from indices, values and a shape. The values
   * are copied, and those at the same position add up. All other elements are zero.
   *
   * @param size the shape of the result, which must contain every position in {@code indices}
   * @return a sparse tensor of shape {@code size}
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

  /**
   * Creates a sparse tensor in coordinate (COO) format that is just large enough for the given
   * indices. The values are copied, and those at the same position add up. All other elements are
   * zero.
   *
   * @return a sparse tensor whose size in each dimension is one more than the largest index there,
   *     or 0 if there are no values
   */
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

  /**
   * Creates a sparse tensor in coordinate (COO) format that stores no values, so all its elements
   * are zero.
   *
   * @param dtype the dtype of the result; null means float32
   * @param device the device of the result, which must be the CPU or null
   * @return a sparse tensor of shape {@code size}
   */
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

  /**
   * Converts a tensor to sparse coordinate (COO) format, which stores only the elements that are
   * not zero. A tensor that is sparse already keeps the values that it stores.
   *
   * @param self the dense or sparse tensor to convert
   * @param blocksize must be null, because block layouts are not supported
   * @param denseDim the number of dimensions that stay dense, which must be 0 or null
   * @return a sparse tensor on the CPU, with the shape and dtype of {@code self}
   */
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

  /**
   * Converts a tensor to sparse coordinate (COO) format, given the number of sparse dimensions.
   * Every dimension must be sparse, so the result is the same as without that number.
   *
   * @param self the dense or sparse tensor to convert
   * @param sparseDim the number of sparse dimensions, which must be the number of dimensions of
   *     {@code self}
   * @return a sparse tensor on the CPU, with the shape and dtype of {@code self}
   */
  @Op("to_sparse")
  @Overload("sparse_dim")
  @Composite
  @Tags(Tag.DATA_DEPENDENT_RESULT)
  public static Tensor toSparse(Tensor self, long sparseDim) {
    return self.toSparse(null, null, self.dim() - sparseDim);
  }

  /**
   * Copies a tensor into the ordinary strided layout, with zeros where a sparse tensor stores no
   * value. A tensor that is dense already is copied too.
   *
   * @param self the sparse or dense tensor to copy
   * @param dtype the dtype of the result; null means that of {@code self}
   * @param maskedGrad has no effect, because every element has a gradient whether or not it is
   *     stored
   * @return a new strided tensor with the shape of {@code self}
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

  /**
   * Sorts the stored values of a sparse tensor by position, and adds up those that share a
   * position.
   *
   * @return a sparse tensor with the shape, dtype and elements of {@code self}, which is {@code
   *     self} itself if that is known to be coalesced
   */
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

  /**
   * Tests whether a sparse tensor is known to be coalesced, which means that its values are sorted
   * by position and no two share a position.
   *
   * @return true if it is known to be coalesced; false does not prove that it is not
   */
  @Op("is_coalesced")
  @Composite
  public static boolean isCoalesced(Tensor self) {
    return CooStorage.of(self).isCoalesced;
  }

  /**
   * Counts the values that a sparse tensor stores. Stored zeros count, and so does each of several
   * values at one position.
   *
   * @return the number of stored values
   */
  @Op("_nnz")
  @Composite
  public static long stored(Tensor self) {
    return CooStorage.of(self).values.numel();
  }

  /**
   * Returns the coordinates of the values that a sparse tensor stores, after coalescing. The tensor
   * need not be coalesced first, and the result is a copy and not a view as in PyTorch.
   *
   * @return a dense int64 tensor of shape {@code [dimensions, count]}, with a column for each
   *     distinct position in row-major order
   */
  @Op("indices")
  @Composite
  @Tags({Tag.DATA_DEPENDENT_SHAPE, Tag.NON_DIFFERENTIABLE})
  public static Tensor indices(@Aliased Tensor self) {
    return CooStorage.of(self).coalesced().indices();
  }

  /**
   * Returns the values that a sparse tensor stores, after coalescing. The tensor need not be
   * coalesced first, and the result is a copy and not a view as in PyTorch.
   *
   * @return a dense vector of shape {@code [count]}, with a value for each distinct position in
   *     row-major order
   */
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
