package dev.opsmith.backend;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/** A backend whose kernels each get one kind of argument wrong, but for one that is right. */
final class Careless implements Backend {
  static final Device DEVICE = Device.of("careless");

  @Override
  public Device device() {
    return DEVICE;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return new Shelf.Box(this, dtype, size);
  }

  @Kernel(value = "aten::neg", backend = Careless.class)
  static Tensor ignoresStrides(Tensor self) {
    Storage whole = self.storage().copyTo(Device.CPU, 0, self.storage().size());
    return Tensor.over(whole, 0, self.shape(), Tensor.zeros(self.dtype(), self.shape()).strides())
        .neg()
        .to(DEVICE);
  }

  @Kernel(value = "aten::maximum", backend = Careless.class)
  static Tensor losesNan(Tensor self, Tensor other) {
    return self.to(Device.CPU)
        .maximum(other.to(Device.CPU))
        .nanToNum(0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
        .to(DEVICE);
  }

  @Kernel(value = "aten::mm", backend = Careless.class)
  static Tensor readsFirstElement(Tensor self, Tensor mat2) {
    self.getDouble(0, 0);
    return self.to(Device.CPU).mm(mat2.to(Device.CPU)).to(DEVICE);
  }

  @Kernel(value = "aten::sqrt", backend = Careless.class)
  static Tensor keepsIntegers(Tensor self) {
    return self.to(Device.CPU).sqrt().to(self.dtype()).to(DEVICE);
  }

  @Kernel(value = "aten::exp", backend = Careless.class)
  static Tensor staysOnTheCpu(Tensor self) {
    return self.to(Device.CPU).exp();
  }

  @Kernel(value = "aten::abs", backend = Careless.class)
  static Tensor overwritesItsArgument(Tensor self) {
    Tensor result = self.to(Device.CPU).abs();
    self.storage()
        .copyFromCpu(0, Storage.allocate(Device.CPU, self.dtype(), self.storage().size()));
    return result.to(DEVICE);
  }

  @Kernel(value = "aten::rand.generator", backend = Careless.class)
  static Tensor drawsInItsOwnWay(
      long[] size,
      @Nullable Generator generator,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device) {
    return Ops.rand(size, Generator.seeded(99), dtype).to(DEVICE);
  }

  @Kernel(value = "aten::convolution", backend = Careless.class)
  static Tensor hasNoBiasInGroups(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups) {
    Arguments.check(groups == 1 || bias == null, "no bias in groups");
    return Ops.convolution(
            input.to(Device.CPU),
            weight.to(Device.CPU),
            bias == null ? null : bias.to(Device.CPU),
            stride,
            padding,
            dilation,
            transposed,
            outputPadding,
            groups)
        .to(DEVICE);
  }

  @Kernel(value = "aten::avg_pool2d", backend = Careless.class)
  static Tensor ignoresCeilMode(
      Tensor self,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad,
      @Nullable Long divisorOverride) {
    return self.to(Device.CPU)
        .avgPool2d(kernelSize, stride, padding, false, countIncludePad, divisorOverride)
        .to(DEVICE);
  }
}
