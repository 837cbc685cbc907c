package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Pooled;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/** The Meta kernels of layers. The CPU's kernels call them for the tensors to fill. */
final class LayerShapes {
  private LayerShapes() {}

  @Kernel(value = "aten::softmax.int", backend = Meta.class)
  static Tensor softmax(Tensor self, long dim, @Nullable DType dtype) {
    Arguments.dim(self, dim);
    Tensor result =
        Outputs.allocateOn(self.device(), dtype == null ? self.dtype() : dtype, self.shape());
    if (result.numel() > 0) {
      Arguments.anyFloating(result);
    }
    return result;
  }

  @Kernel(value = "aten::log_softmax.int", backend = Meta.class)
  static Tensor logSoftmax(Tensor self, long dim, @Nullable DType dtype) {
    return softmax(self, dim, dtype);
  }

  @Kernel(value = "aten::max_pool2d_with_indices", backend = Meta.class)
  static Pooled maxPoolWithIndices(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode) {
    Tensor output = maxPool(self, kernelSize, stride, padding, dilation, ceilMode);
    return new Pooled(output, Outputs.allocateOn(self.device(), DType.INT64, output.shape()));
  }

  @Kernel(value = "aten::max_pool2d", backend = Meta.class)
  static Tensor maxPool(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean ceilMode) {
    checkImages(self);
    PoolingWindow down = PoolingWindow.of(self, 0, kernelSize, stride, padding, dilation, ceilMode);
    PoolingWindow across =
        PoolingWindow.of(self, 1, kernelSize, stride, padding, dilation, ceilMode);
    check(
        self.numel() == 0 || !(down.missesImage() || across.missesImage()),
        "with dilation %s and padding %s, a window holds nothing of %s",
        dilation,
        padding,
        self);
    return images(self, down.count(), across.count());
  }

  @Kernel(value = "aten::avg_pool2d", backend = Meta.class)
  static Tensor avgPool(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    checkImages(self);
    check(divisorOverride == null || divisorOverride != 0, "divisor_override is 0");
    return images(
        self,
        PoolingWindow.of(self, 0, kernelSize, stride, padding, ceilMode).count(),
        PoolingWindow.of(self, 1, kernelSize, stride, padding, ceilMode).count());
  }

  @Kernel(value = "aten::adaptive_avg_pool2d", backend = Meta.class)
  static Tensor adaptiveAvgPool(Tensor self, long[] outputSize) {
    Arguments.anyFloating(self);
    check(
        (self.dim() == 3 || self.dim() == 4) && self.size(-1) > 0 && self.size(-2) > 0,
        "%s is no image or batch of images",
        self);
    check(outputSize.length == 2, "output_size is %s, and must have two numbers", outputSize);
    return images(self, outputSize[0], outputSize[1]);
  }

  static void checkImages(Tensor self) {
    check(
        (self.dim() == 3 || self.dim() == 4)
            && self.size(-1) > 0
            && self.size(-2) > 0
            && self.size(-3) > 0,
        "%s is no image or batch of images",
        self);
    check(
        self.dtype() != DType.BOOL && !self.dtype().isComplex(),
        "there is no such operation on %s",
        self.dtype());
  }

  /** Allocates as many images as a tensor has, of another size. */
  private static Tensor images(Tensor self, long height, long width) {
    long[] shape = self.shape();
    shape[shape.length - 2] = height;
    shape[shape.length - 1] = width;
    return Outputs.allocateOn(self.device(), self.dtype(), shape);
  }
}
