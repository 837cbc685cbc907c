package dev.opsmith.annotation;

/**
 * A property of an operator that its schema does not show. Each is a promise that tracing,
 * gradients and programs rely on. An operator without tags is assumed to promise nothing.
 *
 * @see Tags
 */
public enum Tag {
  /**
   * The results follow from the arguments alone, and the call has no other effect. As a library's
   * tag, it passes over the overloads that write, are {@link #RANDOM} or return nothing.
   */
  PURE,

  /**
   * The operator may draw random numbers. A trace notices draws from a {@code Generator} by itself,
   * and needs this tag for any other source.
   */
  RANDOM,

  /** The shape of a result depends on the values of the elements, as for {@code nonzero}. */
  DATA_DEPENDENT_SHAPE,

  /**
   * Once the call has returned, the operator holds no reference to its arguments or its results,
   * and each result is either new or a view of an argument. A program then reuses their memory. Its
   * formulas keep none of the gradients that they return either.
   */
  KEEPS_NO_REFERENCES,

  /**
   * If the operator refuses its arguments, it has written nothing. A refused call then does not
   * count as a change to a tensor that a gradient needs.
   */
  CHECKS_BEFORE_WRITING,

  /**
   * The result is a view of some of its argument's elements, and its gradient goes back unchanged
   * to those elements. The backward pass may then skip the operator's formula.
   */
  PLAIN_VIEW,

  /**
   * The operator reads only its tensor's shape, or one size of it if it has an argument {@code
   * dim}. A trace allows that wherever those sizes are fixed.
   */
  SHAPE_QUERY,

  /**
   * The operator may refuse its first argument because of its strides, as {@code view} does. A
   * program then tries again with a contiguous copy.
   */
  NEEDS_COMPATIBLE_STRIDES,

  /** The result's elements may be anything, as for {@code empty}, so a NaN there is no fault. */
  UNINITIALIZED_RESULT,

  /**
   * The result of this {@link Composite} never has a gradient, as for a comparison. This only keeps
   * it from being listed as differentiable: the operators that the body calls still decide.
   */
  NON_DIFFERENTIABLE,

  /**
   * The operator takes uint8, int8 and int16 tensors. Without this tag, an exported model that is
   * loaded without {@code keepDtypes()} gives it int32 copies of them.
   */
  TAKES_SMALL_INTEGERS,

  /**
   * The result cannot be made without the elements, as the number that {@code item} returns cannot.
   * The operator therefore does not run on the {@code Meta} backend.
   */
  DATA_DEPENDENT_RESULT,

  /**
   * Only linear algebra, Fourier transforms or special functions need this kernel, so most backends
   * can do without it. The tool's {@code missing} command lists it after the others.
   */
  SPECIALIZED,

  /**
   * This composite's formulas give the same gradients as its body, and are only there for speed.
   * They are used on the CPU, unless an interceptor decomposes the call. Everywhere else the calls
   * of the body are recorded.
   */
  OPTIONAL_FORMULA,

  /**
   * This composite's body does nothing but call operators, and makes the same calls on the {@code
   * Meta} backend as on the CPU. A program may make those calls in its place. If the composite is
   * not {@link #PURE}, a call of it still counts as pure whenever all of those calls are.
   */
  TRACEABLE,

  /**
   * The result has the elements of the first argument, cast to the result's dtype. A program may
   * leave out such a call where nothing could tell the copy from the original.
   */
  COPY,

  /**
   * The operator only checks its arguments, and reads no elements. A program makes that check once,
   * when it is compiled for their types.
   */
  CHECKS_TYPES
}
