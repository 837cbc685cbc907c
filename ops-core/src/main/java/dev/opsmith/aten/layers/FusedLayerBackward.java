package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CPU's kernels for {@link BackwardOperators}. */
final class FusedLayerBackward {
  private static final int SHORTEST_ROW = 32;

  private FusedLayerBackward() {}

  @Kernel(value = "aten::_softmax_backward_data", backend = Cpu.class)
  static Tensor softmax(Tensor gradOutput, Tensor output, long dim, DType inputDtype) {
    if (!suitsRows(gradOutput, output, dim, inputDtype)) {
      return BackwardOperators.softmaxBackwardData(gradOutput, output, dim, inputDtype);
    }
    Tensor result = Outputs.allocate(inputDtype, output.shape());
    Rows.forEach(
        Arguments.dims(output, dim),
        List.of(gradOutput, output),
        List.of(result),
        (number, rows) -> {
          rows[2].setAffine(rows[0], rows[0].dot(rows[1]), 1, 0);
          rows[2].setScaled(rows[2], 1, rows[1]);
        });
    return result;
  }

  @Kernel(value = "aten::_log_softmax_backward_data", backend = Cpu.class)
  static Tensor logSoftmax(Tensor gradOutput, Tensor output, long dim, DType inputDtype) {
    if (!suitsRows(gradOutput, output, dim, inputDtype)) {
      return BackwardOperators.logSoftmaxBackwardData(gradOutput, output, dim, inputDtype);
    }
    Tensor result = output.exp();
    Rows.forEach(
        Arguments.dims(output, dim),
        List.of(gradOutput),
        List.of(result),
        (number, rows) -> rows[1].setSum(rows[0], -rows[0].sum(), rows[1]));
    return result;
  }

  @Kernel(value = "aten::avg_pool2d_backward", backend = Cpu.class)
  static Tensor avgPool(
      Tensor gradOutput,
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    return PooledPlanes.spread(
        gradOutput,
        BackwardOperators.windowsOf(
            gradOutput,
            self,
            kernelSize,
            stride,
            padding,
            ceilMode,
            countIncludePad,
            divisorOverride),
        Outputs.allocate(gradOutput.dtype(), self.shape()));
  }

  @Kernel(value = "aten::_adaptive_avg_pool2d_backward", backend = Cpu.class)
  static Tensor adaptiveAvgPool(Tensor gradOutput, Tensor self) {
    return PooledPlanes.spread(
        gradOutput,
        BackwardOperators.adaptiveWindowsOf(gradOutput, self),
        Outputs.allocate(gradOutput.dtype(), self.shape()));
  }

  @Kernel(value = "aten::max_pool2d_with_indices_backward", backend = Cpu.class)
  static Tensor maxPool(
      Tensor gradOutput,
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode,
      Tensor indices) {
    BackwardOperators.checkMaxPool(
        gradOutput, self, kernelSize, stride, padding, dilation, ceilMode, indices);
    if (gradOutput.dtype() == DType.FLOAT32
        && indices.dtype() == DType.INT64
        && gradOutput.numel() > 0) {
      Tensor result = Outputs.allocate(DType.FLOAT32, self.shape());
      if (FloatMaxPooling.scatter(gradOutput.contiguous(), indices.contiguous(), result)) {
        return result;
      }
    }
    return BackwardOperators.maxPool2dWithIndicesBackward(
        gradOutput, self, kernelSize, stride, padding, dilation, ceilMode, indices);
  }

  private static boolean suitsRows(Tensor grad, Tensor output, long dim, DType dtype) {
    return dtype == DType.FLOAT32
        && Stream.of(grad, output).allMatch(each -> each.dtype() == dtype && each.isContiguous())
        && Arrays.equals(grad.shape(), output.shape())
        && output.numel() > 0
        && output.dim() > 0
        && (dim == -1 || dim == output.dim() - 1)
        && output.size(-1) >= SHORTEST_ROW;
  }
}
