package dev.opsmith.aten.products;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Epilogue;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/** A float32 or half layer's product and bias in one step, with no tensor in between. */
final class FusedProducts {
  private FusedProducts() {}

  @Kernel(value = "aten::linear", backend = Cpu.class)
  static Tensor linear(Tensor input, Tensor weight, @Nullable Tensor bias) {
    if (weight.dim() != 2 || !fit(input, weight, bias, weight.size(1), weight.size(0))) {
      return MatrixProducts.linear(input, weight, bias);
    }
    Tensor transposed =
        Tensor.over(
            weight.storage(),
            weight.storageOffset(),
            new long[] {weight.size(1), weight.size(0)},
            new long[] {weight.stride(1), weight.stride(0)});
    long[] shape = input.shape();
    shape[shape.length - 1] = weight.size(0);
    if (input.dim() > 2
        && input.numel() < FloatProduct.FEW_ROWS * input.size(-1)
        && input.stride(-1) == 1
        && weight.stride(1) == 1) {
      return addToBias(input, transposed, bias, shape);
    }
    Tensor result =
        apply(
            "aten::linear",
            input.dim() == 2 ? input : input.reshape(-1, input.size(-1)),
            transposed,
            bias);
    return input.dim() == 2 ? result : Tensor.over(result.storage(), shape);
  }

  @Kernel(value = "aten::addmm", backend = Cpu.class)
  static Tensor addmm(Tensor self, Tensor mat1, Tensor mat2, Scalar beta, Scalar alpha) {
    boolean isLayer =
        beta.doubleValue() == 1
            && alpha.doubleValue() == 1
            && mat1.dim() == 2
            && mat2.dim() == 2
            && fit(mat1, mat2, self, mat2.size(0), mat2.size(1));
    return isLayer
        ? apply("aten::addmm", mat1, mat2, self)
        : MatrixProducts.addmm(self, mat1, mat2, beta, alpha);
  }

  private static boolean fit(
      Tensor input, Tensor weight, @Nullable Tensor bias, long inputs, long outputs) {
    return input.dtype().computeType() == DType.FLOAT32
        && weight.dtype() == input.dtype()
        && input.dim() > 0
        && input.numel() > 0
        && input.size(-1) == inputs
        && (bias == null
            || (bias.dtype() == input.dtype()
                && bias.dim() == 1
                && bias.size(0) == outputs
                && bias.isContiguous()));
  }

  private static Tensor apply(String operator, Tensor rows, Tensor weight, @Nullable Tensor bias) {
    if (rows.dtype() == DType.FLOAT32
        && rows.stride(1) == 1
        && Math.min(rows.size(0), weight.size(1)) >= FloatProduct.FEW_ROWS) {
      Tensor result =
          Outputs.allocateUncleared(Device.CPU, DType.FLOAT32, rows.size(0), weight.size(1));
      LayerProduct.run(
          FloatMatrix.of(rows, 0)::loadFactors,
          FloatMatrix.of(weight, 0),
          LayerProduct.asRow(bias),
          FloatMatrix.of(result, 0),
          (int) rows.size(0),
          (int) rows.size(1),
          (int) weight.size(1),
          Epilogue.take(operator, result));
      return result;
    }
    return addToBias(rows, weight, bias, rows.size(0), weight.size(1));
  }

  private static Tensor addToBias(
      Tensor rows, Tensor weight, @Nullable Tensor bias, long... shape) {
    Tensor result = Outputs.allocate(rows.dtype(), shape);
    Storage out = result.storage();
    for (int at = 0, width = (int) weight.size(1); bias != null && at < out.size(); at += width) {
      System.arraycopy(bias.storage().array(), (int) bias.storageOffset(), out.array(), at, width);
    }
    return FloatMatrices.addProduct(rows, weight, result);
  }
}
