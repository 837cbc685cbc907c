package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Something in a tensor's history that passes gradients back. */
abstract class Node {
  /** One output of a node. */
  record Edge(Node node, int output) {}

  /** The backward pass, as a node sees it. */
  interface Pass {
    /** Returns whether anyone needs the gradient for an edge. */
    boolean wants(Edge edge);

    /** Returns the sum that a gradient for an edge is to be added to. */
    GradientSum sumAt(Edge edge);

    /**
     * Returns whether only the gradients of leaves are asked for, so that a view's may skip the
     * views above it.
     */
    boolean takesShortcuts();

    /** Returns what watches the formulas if this pass is itself recorded, and otherwise null. */
    @Nullable FormulaWatch watch();
  }

  private static final AtomicLong COUNTER = new AtomicLong();

  /** A node is younger than all that it depends on, so age alone orders the backward pass. */
  final long age = COUNTER.incrementAndGet();

  /** Returns the edges that it sends gradients to, or null if it may depend on anything older. */
  abstract @Nullable List<Edge> inputs();

  /**
   * Passes gradients back to the inputs.
   *
   * @param outputs the gradient of each output, up to the last that has one
   */
  abstract void backward(List<GradientSum> outputs, Pass pass);

  /** Lets go of the tensors that it has saved. */
  void free() {}

  /** Returns the gradient of a node that has one output. */
  static Tensor only(List<GradientSum> outputs) {
    return Objects.requireNonNull(outputs.get(0).value());
  }
}
