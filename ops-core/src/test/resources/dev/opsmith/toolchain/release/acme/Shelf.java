package acme;

import dev.opsmith.*;
import dev.opsmith.annotation.*;

/** A backend whose one kernel can be told from the CPU's. */
public final class Shelf implements Backend {
  @Override
  public Device device() {
    return Device.of("shelf");
  }

  @Override
  public boolean fallsBackToCpu() {
    return true;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    Storage hidden = Storage.allocate(Device.CPU, dtype, size);
    return new Storage(this, dtype, size) {
      @Override
      public void copyToCpu(long at, Storage to) {
        hidden.copyToCpu(at, to);
      }

      @Override
      public void copyFromCpu(long at, Storage from) {
        hidden.copyFromCpu(at, from);
      }
    };
  }

  @Kernel(value = "aten::neg", backend = Shelf.class)
  static Tensor neg(Tensor self) {
    return self.mul(-10);
  }
}
