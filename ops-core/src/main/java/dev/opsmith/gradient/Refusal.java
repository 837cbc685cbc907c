package dev.opsmith.gradient;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place in a history where a gradient would be wrong, or lost in silence. It throws if one
 * arrives.
 */
final class Refusal extends Node {
  private final Supplier<RuntimeException> failure;
  private final @Nullable List<Edge> inputs;

  private Refusal(Supplier<RuntimeException> failure, @Nullable List<Edge> inputs) {
    this.failure = failure;
    this.inputs = inputs;
  }

  static Node unsupported(String message, @Nullable List<Edge> inputs) {
    return new Refusal(() -> new UnsupportedOperationException(message), inputs);
  }

  static Node ofComplex(String operator, @Nullable List<Edge> inputs) {
    return unsupported(
        operator
            + ": it has no gradient for complex tensors. Write a @Derivative(complex = true), compute with the real and imaginary parts apart, or detach the tensor.",
        inputs);
  }

  static Node ofWrittenParts() {
    return unsupported(
        "A tensor was written through a view of its complex numbers or of their parts, which gradients cannot follow. Make it with complex(real, imag) instead.",
        null);
  }

  /** Stands for a tensor that no longer holds what its history says. */
  static Node ofChanged(String operator) {
    return new Refusal(
        () ->
            new IllegalStateException(
                operator
                    + ": its result was changed in place without being recorded, so its gradient would be wrong. That happens through a detached view,"
                    + " with gradients disabled, or in a call that failed; change a clone instead."),
        null);
  }

  @Override
  @Nullable List<Edge> inputs() {
    return inputs;
  }

  @Override
  void backward(List<GradientSum> outputs, Pass pass) {
    throw failure();
  }

  RuntimeException failure() {
    return failure.get();
  }
}
