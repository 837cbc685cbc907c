package dev.opsmith;

/**
 * A tensor that belongs to a model, such as a weight. To make one that you can train, write {@code
 * new Parameter(t.requireGrad())}.
 *
 * <p>Unlike other subclasses of {@link Tensor}, this class does not affect the class of an
 * operator's result. The result is a plain tensor, or has the class of the other arguments.
 */
public class Parameter extends Tensor {
  /** Creates a view of a tensor, with the same data and the same gradient history. */
  public Parameter(Tensor base) {
    super(base);
  }

  @Override
  protected final Tensor adopt(Tensor result, Call call) {
    return result;
  }
}
