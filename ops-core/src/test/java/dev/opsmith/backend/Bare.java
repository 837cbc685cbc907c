package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;

/** A backend with no fallback, a kernel that predates an argument, and a wrong one. */
final class Bare implements Backend {
  static final Device DEVICE = Device.of("bare");

  @Override
  public Device device() {
    return DEVICE;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return new Shelf.Box(this, dtype, size);
  }

  @Kernel(value = "aten::add.Tensor", backend = Bare.class)
  static Tensor add(Tensor self, Tensor other) {
    assertThat(other.device()).isEqualTo(DEVICE);
    return self.to(Device.CPU).add(other.to(Device.CPU)).to(DEVICE);
  }

  @Kernel(value = "aten::floor", backend = Bare.class)
  static Tensor floor(Tensor self) {
    return self.to(Device.CPU).trunc().to(DEVICE);
  }
}
