package dev.opsmith;

import dev.opsmith.shape.Shapes;
import dev.opsmith.state.MetaStorage;

/**
 * A backend whose tensors have a shape, strides and a dtype, but no elements, so they can be of any
 * size. On these tensors, an operator validates its arguments and computes only the shape, strides
 * and dtype of its result.
 *
 * <pre>{@code
 * Tensor x = Ops.empty(new long[] {1 << 20, 1 << 20}, null, null, Device.META);
 * long[] shape = x.mm(x).sum(0).shape();
 * }</pre>
 *
 * <p>Any call whose result depends on the elements throws {@link UnsupportedOperationException}.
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
