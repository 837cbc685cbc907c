package dev.opsmith.samples.blas;

import static dev.opsmith.samples.blas.NativeStorage.doublesOf;
import static dev.opsmith.samples.blas.NativeStorage.floatsOf;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * Matrix products. Whatever OpenBLAS cannot take goes to the CPU, which also words the refusals.
 */
final class Products {
  private Products() {}

  @Kernel(value = "aten::mm", backend = Blas.class)
  static Tensor mm(Tensor self, Tensor mat2) {
    if (self.dim() != 2 || mat2.dim() != 2 || !fit(self, mat2)) {
      return self.to(Device.CPU).mm(mat2.to(Device.CPU)).to(Blas.DEVICE);
    }
    return gemm(self, mat2, 0, self.newEmpty(self.size(0), mat2.size(1)));
  }

  @Kernel(value = "aten::bmm", backend = Blas.class)
  static Tensor bmm(Tensor self, Tensor mat2) {
    if (self.dim() != 3 || mat2.dim() != 3 || self.size(0) != mat2.size(0) || !fit(self, mat2)) {
      return self.to(Device.CPU).bmm(mat2.to(Device.CPU)).to(Blas.DEVICE);
    }
    Tensor result = self.newEmpty(self.size(0), self.size(1), mat2.size(2));
    for (long i = 0; i < self.size(0); i++) {
      gemm(self.get(i), mat2.get(i), 0, result.get(i));
    }
    return result;
  }

  /** A composite, fused: the product is added to the bias in one call. It still has a gradient. */
  @Kernel(value = "aten::linear", backend = Blas.class)
  static Tensor linear(Tensor input, Tensor weight, @Nullable Tensor bias) {
    if (input.dim() == 0
        || weight.dim() != 2
        || !fit(input, weight.t())
        || (bias != null && (bias.dim() != 1 || bias.dtype() != input.dtype()))) {
      return Ops.linear(
              input.to(Device.CPU),
              weight.to(Device.CPU),
              bias == null ? null : bias.to(Device.CPU))
          .to(Blas.DEVICE);
    }
    long[] shape = input.shape();
    shape[shape.length - 1] = weight.size(0);
    Tensor result = bias == null ? input.newEmpty(shape) : input.newEmpty(shape).copy_(bias);
    gemm(
        input.reshape(-1, weight.size(1)),
        weight.t(),
        bias == null ? 0 : 1,
        result.view(-1, weight.size(0)));
    return result;
  }

  private static boolean fit(Tensor left, Tensor right) {
    return left.dtype().isFloatingPoint()
        && left.dtype() == right.dtype()
        && left.size(-1) == right.size(-2)
        && left.numel() > 0
        && right.numel() > 0;
  }

  /** Sets a row-major result to {@code left * right + keep * result}. */
  private static Tensor gemm(Tensor left, Tensor right, float keep, Tensor result) {
    Tensor a = left.t().isContiguous() ? left : left.contiguous();
    Tensor b = right.t().isContiguous() ? right : right.contiguous();
    int m = (int) a.size(0);
    int k = (int) a.size(1);
    int n = (int) b.size(1);
    int orderA = a.isContiguous() ? CblasNoTrans : CblasTrans;
    int orderB = b.isContiguous() ? CblasNoTrans : CblasTrans;
    int stepA = a.isContiguous() ? k : m;
    int stepB = b.isContiguous() ? n : k;
    try {
      if (result.dtype() == DType.FLOAT32) {
        cblas_sgemm(
            CblasRowMajor,
            orderA,
            orderB,
            m,
            n,
            k,
            1,
            floatsOf(a),
            stepA,
            floatsOf(b),
            stepB,
            keep,
            floatsOf(result),
            n);
      } else {
        cblas_dgemm(
            CblasRowMajor,
            orderA,
            orderB,
            m,
            n,
            k,
            1,
            doublesOf(a),
            stepA,
            doublesOf(b),
            stepB,
            keep,
            doublesOf(result),
            n);
      }
    } finally {
      Reference.reachabilityFence(a);
      Reference.reachabilityFence(b);
    }
    return result;
  }
}
