package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Something in a tensor's history that passes gradients back. */
abstract class Node {
  /** One output of a node. */
  record Edge(Node node, int output) {}

  private static final AtomicLong COUNTER = new AtomicLong();

  /** A node is younger than all that it depends on, so age alone orders the backward pass. */
  final long age = COUNTER.incrementAndGet();

  /**
   * Passes gradients back to the inputs.
   *
   * @param outputs the gradient of each output, up to the last that has one
   * @param sums gives the sum that a gradient for an edge is to be added to
   */
  abstract void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums);

  /** Returns the gradient of a node that has one output. */
  static Tensor only(List<GradientSum> outputs) {
    return Objects.requireNonNull(outputs.get(0).value());
  }
}
