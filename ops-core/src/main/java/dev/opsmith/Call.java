package dev.opsmith;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of an operator, on its way through the interceptors. It is immutable.
 *
 * <p>Every argument is filled in, with one Java type for its schema type: {@code Long}, {@code
 * Double}, {@code long[]}, {@code double[]}, {@code Scalar}, {@code String}, {@code Tensor} and so
 * on.
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface Call {
  /** Returns the overload that was called. */
  Operator operator();

  /** Returns the arguments in the schema's order; null is {@code None}. */
  List<@Nullable Object> arguments();

  /**
   * Returns the argument of this name in the schema.
   *
   * @throws IllegalArgumentException if there is none
   */
  @Nullable Object argument(String name);

  /** Returns the tensors among the arguments, those in lists too, in the schema's order. */
  List<Tensor> tensors();

  /**
   * Returns this call with one argument replaced, which is converted as for {@link Operator#call}.
   *
   * @throws IllegalArgumentException if there is no such argument, or the value does not fit it
   */
  Call with(String name, @Nullable Object value);

  /** Runs the remaining interceptors and then the operator, and returns what its stub would. */
  @Nullable Object proceed();

  /**
   * Runs a composite's body so that this interceptor sees the calls inside. For any other operator,
   * it proceeds.
   */
  @Nullable Object decompose();

  /** Returns the tensors in what this call returned, be it one, a list or a record. */
  List<Tensor> tensorsIn(@Nullable Object result);
}
