package dev.opsmith.backend;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A backend whose storage no CPU kernel can read, and which falls back to the CPU. */
public final class Shelf implements Backend {
  public static final Device DEVICE = Device.of("shelf");

  static final AtomicInteger FUSED_CALLS = new AtomicInteger();

  @Override
  public Device device() {
    return DEVICE;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return new Box(this, dtype, size);
  }

  @Override
  public boolean supports(DType dtype) {
    return true;
  }

  @Override
  public boolean fallsBackToCpu() {
    return true;
  }

  @Kernel(value = "aten::linear", backend = Shelf.class)
  static Tensor linear(Tensor input, Tensor weight, @Nullable Tensor bias) {
    FUSED_CALLS.incrementAndGet();
    return Ops.linear(
            input.to(Device.CPU), weight.to(Device.CPU), bias == null ? null : bias.to(Device.CPU))
        .to(DEVICE);
  }

  /** Keeps its elements out of sight, and starts with ones, since a blank promises no zeros. */
  public static final class Box extends Storage {
    private final Storage hidden;

    public Box(Backend backend, DType dtype, long size) {
      super(backend, dtype, size);
      hidden = Ops.ones(new long[] {size}, dtype).storage();
    }

    @Override
    public void copyToCpu(long offset, Storage target) {
      hidden.copyToCpu(offset, target);
    }

    @Override
    public void copyFromCpu(long offset, Storage source) {
      hidden.copyFromCpu(offset, source);
    }
  }
}
