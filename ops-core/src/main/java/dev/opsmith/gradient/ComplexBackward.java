package dev.opsmith.gradient;

import dev.opsmith.gradient.Node.Edge;
import java.util.List;
import java.util.function.Function;

/** Refuses the gradient of a call on complex numbers, which would otherwise be lost in silence. */
final class ComplexBackward extends Node {
  private final String operator;

  ComplexBackward(String operator) {
    this.operator = operator;
  }

  @Override
  void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums) {
    throw new UnsupportedOperationException(
        operator
            + ": gradients do not flow through complex tensors; compute with the real and imaginary parts apart, or detach the tensor");
  }
}
