package dev.opsmith;

import dev.opsmith.shape.Shapes;
import dev.opsmith.state.MetaStorage;

/**
 * Tensors of any size that have a shape, strides and a dtype, but no elements. An operator that
 * runs on them checks its arguments and works out what its result would be like.
 *
 * <pre>{@code
 * Tensor x = Ops.empty(new long[] {1 << 20, 1 << 20}, null, null, Device.META);
 * long[] shape = x.mm(x).sum(0).shape();
 * }</pre>
 *
 * <p>Whatever depends on the elements throws {@link UnsupportedOperationException}.
 */
public final class Meta implements Backend {
  /** Creates the backend. It has no state. */
  public Meta() {}

  @Override
  public Device device() {
    return Device.META;
  }

  @Override
  public boolean supports(DType dtype) {
    return true;
  }

  @Override
  public Storage allocate(DType dtype, long size) {
    return new MetaStorage(this, dtype, Shapes.count(new long[] {size}));
  }
}
