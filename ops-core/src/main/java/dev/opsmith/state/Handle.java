package dev.opsmith.state;

import dev.opsmith.Call;
import dev.opsmith.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of {@code Tensor} and its generated methods, which holds what users are not to
 * see. {@link TensorAccess} reads it. Compiled programs know it as a superclass, so it keeps this
 * name. One of the generated methods is the operator {@code clone}, so only this class can reach
 * {@code Object.clone}.
 */
public abstract class Handle implements Cloneable {
  TensorState state;

  /** A cache of the interceptor methods that this object's class has. */
  @Nullable Object interceptors;

  protected Handle(TensorState state) {
    this.state = state;
  }

  protected abstract Tensor adopt(Tensor result, Call call);

  /** A shallow copy of this object around another tensor's state. */
  final Handle withState(TensorState other) {
    try {
      Handle copy = (Handle) super.clone();
      copy.state = other;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
