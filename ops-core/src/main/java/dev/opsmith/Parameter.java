package dev.opsmith;

/**
 * A tensor that a model owns. What is computed from one is no parameter: it is plain, or of the
 * other arguments' class. To train it, say {@code new Parameter(t.requireGrad())}.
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
