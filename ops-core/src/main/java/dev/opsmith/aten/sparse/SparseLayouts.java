package dev.opsmith.aten.sparse;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.SparseCpu;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.views.Reordering;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The kernels that copy a sparse tensor or move its dimensions. */
final class SparseLayouts {
  private SparseLayouts() {}

  @Kernel(value = "aten::to_dense", backend = SparseCpu.class)
  static Tensor toDense(Tensor self, @Nullable DType dtype, @Nullable Boolean maskedGrad) {
    return denseCopy(self, dtype);
  }

  static Tensor denseCopy(Tensor self, @Nullable DType dtype) {
    CooStorage coo = CooStorage.of(self);
    Tensor dense = Outputs.allocate(self.dtype(), coo.shape);
    dense.flatten().indexPut_(List.of(coo.keys), coo.values, true);
    return dtype == null ? dense : dense.to(dtype);
  }

  @Kernel(value = "aten::zeros", backend = SparseCpu.class)
  static Tensor zeros(
      long[] size,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory) {
    return Ops.sparseCooTensor(size, dtype);
  }

  @Kernel(value = "aten::alias", backend = SparseCpu.class)
  static Tensor alias(Tensor self) {
    return Tensor.over(self.storage(), self.shape());
  }

  @Kernel(value = "aten::clone", backend = SparseCpu.class)
  static Tensor clone(Tensor self, @Nullable MemoryFormat memoryFormat) {
    return self.toSparse();
  }

  @Kernel(value = "aten::to.dtype_layout", backend = SparseCpu.class)
  static Tensor to(
      Tensor self,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device,
      @Nullable Boolean pinMemory,
      boolean nonBlocking,
      boolean copy) {
    check(
        layout != Layout.STRIDED && (device == null || device.equals(Device.CPU)),
        "%s is sparse; use to_dense first",
        self);
    if (dtype == null || dtype == self.dtype()) {
      return copy ? self.clone() : self;
    }
    CooStorage coo = CooStorage.of(self).coalesced();
    return coo.with(coo.values.to(dtype));
  }

  @Kernel(value = "aten::permute", backend = SparseCpu.class)
  static Tensor permute(Tensor self, long[] dims) {
    check(dims.length == self.dim(), "%s must list each dimension of %s", dims, self);
    Arguments.dims(self, dims);
    CooStorage coo = CooStorage.of(self);
    List<Tensor> coordinates = coo.coordinates();
    long[] shape = LongStream.of(dims).map(dim -> self.size((int) dim)).toArray();
    List<Tensor> moved =
        LongStream.of(dims)
            .mapToObj(dim -> coordinates.get(Math.floorMod(dim, dims.length)))
            .toList();
    return CooStorage.tensor(
        shape, CooStorage.keys(shape, moved, coo.keys.numel()), coo.values, false);
  }

  @Kernel(value = "aten::transpose.int", backend = SparseCpu.class)
  static Tensor transpose(Tensor self, long dim0, long dim1) {
    return Reordering.transpose(self, dim0, dim1);
  }

  @Kernel(value = "aten::t", backend = SparseCpu.class)
  static Tensor t(Tensor self) {
    return Reordering.t(self);
  }
}
