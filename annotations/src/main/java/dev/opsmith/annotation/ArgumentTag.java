package dev.opsmith.annotation;

/**
 * A property of one of an operator's arguments that its schema does not show.
 *
 * @see ArgumentTags
 */
public enum ArgumentTag {
  /**
   * This tensor says where to look, so its class has no say in the class of the result. That is the
   * default for tensors named {@code index}, {@code indices}, {@code mask}, {@code attn_mask} and
   * {@code condition}.
   */
  INDEX,

  /** This tensor is not an {@link #INDEX}, whatever its name is. */
  DATA,

  /**
   * The operator writes to this tensor, although its schema has to match one of PyTorch's that does
   * not say so. Use {@link Mutable} wherever the schema is yours to choose.
   */
  WRITTEN,

  /** If this argument is or holds a bool tensor, the result's shape depends on its elements. */
  SELECTS_IF_BOOL,

  /** If this argument has its default, the result's shape is worked out from the elements. */
  INFERRED_FROM_DATA,

  /** The operator writes to its {@link #WRITTEN} arguments only if this boolean is true. */
  ENABLES_WRITES
}
