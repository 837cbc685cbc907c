package dev.opsmith.state;

import dev.opsmith.Call;
import dev.opsmith.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The root above {@code Tensor} and its generated methods. One of those is the operator {@code
 * clone}, so only this class can reach {@code Object.clone}.
 */
public abstract class Handle implements Cloneable {
  TensorState state;

  /** The dispatcher's note of what this object's class intercepts. */
  @Nullable Object interceptors;

  protected Handle(TensorState state) {
    this.state = state;
  }

  protected abstract Tensor adopt(Tensor result, Call call);

  /** A shallow copy of this object around another tensor's state. */
  final Handle around(TensorState other) {
    try {
      Handle copy = (Handle) super.clone();
      copy.state = other;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
