package dev.opsmith.annotation;

/**
 * A property of an operator that its schema does not show. Each is a promise that tracing,
 * gradients and programs rely on. If an operator has no tags, Opsmith assumes nothing about it.
 *
 * @see Tags
 */
public enum Tag {
  /**
   * The results depend only on the arguments, and the call has no side effects. If you put this tag
   * on a library, it does not apply to overloads that write to an argument, are {@link #RANDOM} or
   * return nothing.
   */
  PURE,

  /**
   * The operator may draw random numbers. Tracing detects draws from a {@code Generator} even
   * without this tag, but needs the tag for any other source of randomness.
   */
  RANDOM,

  /** The shape of a result depends on the values of the elements, as for {@code nonzero}. */
  DATA_DEPENDENT_SHAPE,

  /**
   * After it returns, the operator keeps no reference to its arguments or results, so a program may
   * reuse their memory. Each result must be a new tensor or a view of an argument. The operator's
   * derivative formulas must not keep references to the gradients that they return either.
   */
  KEEPS_NO_REFERENCES,

  /**
   * If the operator rejects its arguments, it has not written anything. A rejected call therefore
   * does not invalidate tensors that were saved for a gradient.
   */
  CHECKS_BEFORE_WRITING,

  /**
   * The result is a view of some of its argument's elements, and its gradient goes back unchanged
   * to those elements. The backward pass may then skip the operator's formula.
   */
  PLAIN_VIEW,

  /**
   * The operator reads only a tensor's shape, or only the size of one dimension if it has an
   * argument {@code dim}. Tracing allows the call wherever those sizes are fixed.
   */
  SHAPE_QUERY,

  /**
   * The operator may throw because of the strides of its first argument, as {@code view} does. A
   * program then retries the call with a contiguous copy.
   */
  NEEDS_COMPATIBLE_STRIDES,

  /**
   * The elements of the result may have any values, as with {@code empty}. {@code NanDetector}
   * therefore does not inspect the result.
   */
  UNINITIALIZED_RESULT,

  /**
   * The result of this {@link Composite} never has a gradient, as with a comparison. The tag only
   * stops the operator from being listed as differentiable. Whether a call records a gradient still
   * depends on the operators that the body calls.
   */
  NON_DIFFERENTIABLE,

  /**
   * The operator accepts uint8, int8 and int16 tensors. Without this tag, an exported model passes
   * it int32 copies of such tensors, unless the model was loaded with {@code keepDtypes()}.
   */
  TAKES_SMALL_INTEGERS,

  /**
   * The operator cannot produce its result without reading elements, as with {@code item}. It
   * therefore does not run on the {@code Meta} backend.
   */
  DATA_DEPENDENT_RESULT,

  /**
   * Only linear algebra, Fourier transforms or special functions need this kernel, so most backends
   * can do without it. The tool's {@code missing} command lists it after the others.
   */
  SPECIALIZED,

  /**
   * The derivative formulas of this composite give the same gradients as its body, and exist only
   * for speed. Opsmith uses them on the CPU, unless an interceptor decomposes the call. Everywhere
   * else it records the calls in the body.
   */
  OPTIONAL_FORMULA,

  /**
   * This composite does nothing but call operators, and makes the same calls on the {@code Meta}
   * backend as on the CPU. A program may therefore inline its body. Even if the composite is not
   * tagged {@link #PURE}, a call to it counts as pure when all the calls inside it are pure.
   */
  TRACEABLE,

  /**
   * The result has the elements of the first argument, cast to the result's dtype. A program may
   * omit the call if using the original instead of the copy makes no observable difference.
   */
  COPY,

  /**
   * The operator only validates its arguments, and reads no elements. A program runs the check
   * once, when it is compiled for the types of those arguments.
   */
  CHECKS_TYPES
}
