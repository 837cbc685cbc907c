package dev.opsmith.annotation;

/**
 * A property of one of an operator's arguments that its schema does not show.
 *
 * @see ArgumentTags
 */
public enum ArgumentTag {
  /**
   * This tensor is an index or a mask, so its class does not affect the class of the result. This
   * is the default for tensors named {@code index}, {@code indices}, {@code mask}, {@code
   * attn_mask} and {@code condition}.
   */
  INDEX,

  /** This tensor is not an {@link #INDEX}, even if it has the name of one. */
  DATA,

  /**
   * The operator writes to this tensor, but its schema has to match a PyTorch schema that does not
   * show the write. If you are free to choose the schema, use {@link Mutable} instead.
   */
  WRITTEN,

  /**
   * If this argument is a bool tensor, or a list that contains one, the shape of the result depends
   * on the values of its elements.
   */
  SELECTS_IF_BOOL,

  /**
   * If this argument has its default value, the shape of the result depends on the values of the
   * input's elements.
   */
  INFERRED_FROM_DATA,

  /** The operator writes to its {@link #WRITTEN} arguments only if this boolean is true. */
  ENABLES_WRITES
}
