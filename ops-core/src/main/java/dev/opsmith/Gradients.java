package dev.opsmith;

import dev.opsmith.gradient.BackwardPass;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.PartialGradient;
import dev.opsmith.state.TensorServices;
import java.util.List;
import java.util.function.Consumer;

/** Computes gradients, switches their recording, and helps formulas to pass them back. */
public final class Gradients {
  private Gradients() {}

  /**
   * Returns the gradient of a scalar for each input, in order, and leaves every {@link Tensor#grad}
   * alone. An input that the scalar does not depend on gets zeros.
   *
   * <p>The call is recorded unless gradients are disabled, so its results can be differentiated
   * again:
   *
   * <pre>{@code
   * Tensor slope = Gradients.of(x.sin().sum(), x).get(0);
   * Tensor curvature = Gradients.of(slope.sum(), x).get(0);
   * }</pre>
   *
   * @param inputs leaves, or tensors that were computed from leaves
   * @throws IllegalArgumentException if the scalar has more than one element, or an input has no
   *     history
   * @throws UnsupportedOperationException if an operator on the way has no formula, or one that
   *     cannot be differentiated again
   * @throws IllegalStateException if a tensor that is needed has changed
   */
  public static List<Tensor> of(Tensor scalar, Tensor... inputs) {
    return TensorServices.INSTANCE.gradients(scalar, List.of(inputs));
  }

  /**
   * Does what {@link Tensor#backward()} does, for the last time. Each operator lets go of the
   * tensors that it has saved as soon as its gradients are known, so a training step needs less
   * memory. A later pass that needs one of those tensors throws an {@link IllegalStateException}.
   */
  public static void backwardAndFree(Tensor scalar) {
    BackwardPass.accumulate(scalar, null, /* frees= */ true);
  }

  /**
   * Stops recording on this thread: results have no history, and leaves may be changed in place.
   *
   * <pre>{@code
   * try (var scope = Gradients.disable()) {
   *   weights.sub_(weights.grad(), rate);
   * }
   * }</pre>
   */
  public static Scope disable() {
    return GradientMode.disable();
  }

  /**
   * Returns the gradient of an argument of which an operator read only a part, for a {@code
   * Derivative} method to return:
   *
   * <pre>{@code
   * return Gradients.partial(self, total -> total.select(0, row).add_(grad));
   * }</pre>
   *
   * <p>The backward pass then does work in proportion to the part. A new tensor of zeros for each
   * call would cost as much as the whole argument.
   *
   * @param argument the argument whose gradient this is, which may be {@code ShapeOnly}
   * @param addTo adds this call's share, in place, to the argument's gradient so far. That has the
   *     argument's shape, dtype and device, and any strides.
   * @return a tensor that has no elements to read, and can only be returned from the formula
   */
  public static Tensor partial(Tensor argument, Consumer<Tensor> addTo) {
    return new PartialGradient(argument, addTo);
  }
}
