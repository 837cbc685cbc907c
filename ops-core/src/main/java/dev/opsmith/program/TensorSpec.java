package dev.opsmith.program;

import dev.opsmith.DType;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.graph.Graph;

/** The name, dtype and shape of one of a {@link Program}'s inputs or outputs. */
public final class TensorSpec {
  private final Graph.Port port;

  TensorSpec(Graph.Port port) {
    this.port = port;
  }

  /**
   * Returns the tensor's name. For an input of an exported model, this is the name of the Python
   * parameter.
   */
  public String name() {
    return port.name();
  }

  /**
   * Returns the key that {@link Program#runNamed} uses for this tensor. The key is the name of a
   * parameter of the model's {@code forward} method, or a key in its result. For a tensor inside a
   * container, the parts of the path are joined with dots, as in {@code hidden_states.0}. If the
   * model gives the tensor no such name, the key is its {@link #name}.
   */
  public String key() {
    return port.key();
  }

  /** Returns the type of the elements. */
  public DType dtype() {
    return port.dtype();
  }

  /** Returns the sizes, with -1 for each that may vary. */
  public long[] shape() {
    return port.shape().stream()
        .mapToLong(
            size -> size instanceof SizeExpression.Constant fixed ? fixed.value().longValue() : -1)
        .toArray();
  }

  /** Returns the name, the dtype, and the shape with an expression for each size that may vary. */
  @Override
  public String toString() {
    return port.toString();
  }
}
