package dev.opsmith.aten.copies;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import java.util.ArrayList;
import java.util.List;

/** The gradients of copies. The core casts and moves them back. */
final class CopyDerivatives {
  private CopyDerivatives() {}

  @Derivative(of = "aten::copy_", wrt = "self", ignores = "non_blocking", complex = true)
  static Tensor overwritten(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::copy_", wrt = "src", ignores = "non_blocking", complex = true)
  static Tensor written(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::copy", wrt = "self", ignores = "non_blocking", complex = true)
  static Tensor copySelf(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::copy", wrt = "src", ignores = "non_blocking", complex = true)
  static Tensor copySrc(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::fill.Scalar", wrt = "self", complex = true)
  static Tensor fill(Tensor grad) {
    return grad.zerosLike();
  }

  @Derivative(of = "aten::clone", wrt = "self", ignores = "memory_format", complex = true)
  static Tensor clone(Tensor grad) {
    return grad;
  }

  @Derivative(
      of = "aten::to.dtype_layout",
      wrt = "self",
      ignores = {
        "dtype",
        "layout",
        "device",
        "pin_memory",
        "non_blocking",
        "copy",
        "memory_format"
      },
      complex = true)
  static Tensor to(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::flip", wrt = "self", complex = true)
  static Tensor flip(Tensor grad, long[] dims) {
    return grad.flip(dims);
  }

  @Derivative(of = "aten::cat", wrt = "tensors", complex = true)
  static List<Tensor> cat(Tensor grad, @ShapeOnly List<Tensor> tensors, long dim) {
    List<Tensor> parts = new ArrayList<>();
    long start = 0;
    for (Tensor tensor : tensors) {
      if (tensor.dim() == 1 && tensor.numel() == 0) {
        parts.add(grad.newZeros(0));
      } else {
        parts.add(grad.narrow(dim, start, tensor.size((int) dim)));
        start += tensor.size((int) dim);
      }
    }
    return parts;
  }
}
