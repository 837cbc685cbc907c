package dev.opsmith;

import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.PartialGradient;
import java.util.function.Consumer;

/** Switches the recording of gradients, and helps formulas to pass them back. */
public final class Gradients {
  private Gradients() {}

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
