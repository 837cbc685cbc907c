package dev.opsmith.state;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import org.jspecify.annotations.Nullable;

/** All that {@link Tensor}'s methods need of the layers above it, besides the generated stubs. */
public interface TensorServices {
  /** It is loaded when one of these methods is first needed. */
  TensorServices INSTANCE = Services.load(TensorServices.class);

  void requireGrad(Tensor tensor);

  boolean requiresGrad(Tensor tensor);

  void backward(Tensor root, @Nullable Tensor gradient);

  @Nullable Tensor grad(Tensor leaf);

  void clearGrad(Tensor leaf);

  Scalar item(Tensor tensor);
}
