package dev.opsmith.program;

import dev.opsmith.DType;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.graph.Graph;

/** What one of a {@link Program}'s inputs or outputs is like. */
public final class TensorSpec {
  private final Graph.Port port;

  TensorSpec(Graph.Port port) {
    this.port = port;
  }

  /** Returns the name, which for an exported model's input is that of its Python parameter. */
  public String name() {
    return port.name();
  }

  /**
   * Returns its key in {@link Program#runNamed}. That is a parameter of the model's {@code forward}
   * or a key of its result, with a dot before each step into a container, as in {@code
   * hidden_states.0}. Where the model gives it no such name, it is the {@link #name}.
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
