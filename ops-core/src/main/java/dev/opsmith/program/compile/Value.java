package dev.opsmith.program.compile;

import org.jspecify.annotations.Nullable;

/** A tensor in a typed graph. It is an input, a constant, or the result of exactly one step. */
final class Value {
  final TensorType type;

  /**
   * The value that brought this one's storage into the graph. It is this one itself, unless this is
   * a view.
   */
  final Value root;

  final @Nullable Constant constant;

  private Value(TensorType type, @Nullable Value root, @Nullable Constant constant) {
    this.type = type;
    this.root = root == null ? this : root;
    this.constant = constant;
  }

  /** Returns a value with a storage of its own. */
  static Value of(TensorType type) {
    return new Value(type, null, null);
  }

  static Value of(TensorType type, Constant constant) {
    return new Value(type, null, constant);
  }

  Value view(TensorType viewType) {
    return new Value(viewType, root, null);
  }

  boolean isView() {
    return root != this;
  }
}
