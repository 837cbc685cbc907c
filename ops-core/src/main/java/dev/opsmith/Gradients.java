package dev.opsmith;

import dev.opsmith.gradient.BackwardPass;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.PartialGradient;
import dev.opsmith.state.TensorServices;
import java.util.List;
import java.util.function.Consumer;

/**
 * Static methods that compute gradients, turn off their recording, and help you write derivative
 * formulas.
 */
public final class Gradients {
  private Gradients() {}

  /**
   * Returns the gradient of a scalar with respect to each input, in order.
   *
   * <pre>{@code
   * Tensor slope = Gradients.of(x.sin().sum(), x).get(0);
   * Tensor curvature = Gradients.of(slope.sum(), x).get(0);
   * }</pre>
   *
   * <p>This method does not change any tensor's {@link Tensor#grad}. If the scalar does not depend
   * on an input, that input's gradient is all zeros. Unless gradients are disabled, Opsmith records
   * the computation, so you can differentiate the results again.
   *
   * @param inputs leaves, or tensors that were computed from leaves
   * @throws IllegalArgumentException if the scalar has more than one element, or an input has no
   *     history
   * @throws UnsupportedOperationException if an operator between the scalar and an input has no
   *     derivative formula, or has one that cannot be differentiated again
   * @throws IllegalStateException if a tensor that was saved for a formula has since been changed
   */
  public static List<Tensor> of(Tensor scalar, Tensor... inputs) {
    return TensorServices.INSTANCE.gradients(scalar, List.of(inputs));
  }

  /**
   * Runs {@link Tensor#backward()}, and releases the saved tensors as it goes. Each operator
   * releases its tensors as soon as its gradients are computed, so a training step needs less
   * memory. A later backward pass that needs one of those tensors throws an {@link
   * IllegalStateException}.
   */
  public static void backwardAndFree(Tensor scalar) {
    BackwardPass.accumulate(scalar, null, /* frees= */ true);
  }

  /**
   * Stops recording gradients on this thread until the scope is closed. In the scope, results have
   * no history, and you may change leaves in place.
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
   * Returns a gradient that covers only part of an argument, for a {@code @Derivative} method to
   * return. Use it if the operator reads only a few of the argument's elements:
   *
   * <pre>{@code
   * return Gradients.partial(self, total -> total.select(0, row).add_(grad));
   * }</pre>
   *
   * <p>The backward pass then takes time in proportion to that part. Otherwise, each call would
   * have to allocate a tensor of zeros as large as the whole argument.
   *
   * @param argument the argument whose gradient this is, which may be {@code @ShapeOnly}
   * @param addTo adds this call's contribution, in place, to the gradient that has been accumulated
   *     so far. That tensor has the argument's shape, dtype and device, and may have any strides.
   * @return a placeholder that has no elements, and can only be returned from the formula
   */
  public static Tensor partial(Tensor argument, Consumer<Tensor> addTo) {
    return new PartialGradient(argument, addTo);
  }
}
