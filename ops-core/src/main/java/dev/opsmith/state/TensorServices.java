package dev.opsmith.state;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that lower layers, such as {@link Tensor}'s methods, need of the dispatcher, besides the
 * generated stubs.
 */
public interface TensorServices {
  /** It is loaded when one of these methods is first needed. */
  TensorServices INSTANCE = Services.load(TensorServices.class);

  void requireGrad(Tensor tensor);

  boolean requiresGrad(Tensor tensor);

  void backward(Tensor root, @Nullable Tensor gradient);

  List<Tensor> gradients(Tensor scalar, List<Tensor> inputs);

  @Nullable Tensor grad(Tensor leaf);

  void clearGrad(Tensor leaf);

  Scalar item(Tensor tensor);

  /** Calls a built-in operator that returns something, with all of its arguments. */
  Object call(String operator, Object[] arguments);

  /** Returns whether an installed interceptor would see a call on this thread. */
  boolean isIntercepting();
}
