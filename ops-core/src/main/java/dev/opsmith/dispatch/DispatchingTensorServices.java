package dev.opsmith.dispatch;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.BackwardPass;
import dev.opsmith.gradient.History;
import dev.opsmith.state.TensorServices;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Connects {@link Tensor}'s methods to gradients and to the dispatcher. */
public final class DispatchingTensorServices implements TensorServices {
  /** For the service loader. */
  public DispatchingTensorServices() {}

  @Override
  public void requireGrad(Tensor tensor) {
    History.markLeaf(tensor);
  }

  @Override
  public boolean requiresGrad(Tensor tensor) {
    return History.hasHistory(tensor);
  }

  @Override
  public void backward(Tensor root, @Nullable Tensor gradient) {
    BackwardPass.accumulate(root, gradient, /* frees= */ false);
  }

  @Override
  public List<Tensor> gradients(Tensor scalar, List<Tensor> inputs) {
    return BackwardPass.gradients(scalar, inputs, InterceptingWatch::run);
  }

  @Override
  public @Nullable Tensor grad(Tensor leaf) {
    return History.gradientOf(leaf);
  }

  @Override
  public void clearGrad(Tensor leaf) {
    History.clearGradientOf(leaf);
  }

  @Override
  public Scalar item(Tensor tensor) {
    return Ops.Internal.localScalarDense(tensor);
  }

  @Override
  public Object call(String operator, Object[] arguments) {
    return Objects.requireNonNull(
        Objects.requireNonNull(Registry.find(operator)).callWithAll(arguments));
  }

  @Override
  public boolean isIntercepting() {
    return !InterceptorStack.isEmpty();
  }
}
