package dev.opsmith;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator call, as an interceptor sees it. A call is immutable.
 *
 * <p>Every argument is present, including the ones for which the caller used the default. Each
 * schema type is always represented by the same Java type, such as {@code Long}, {@code Double},
 * {@code long[]}, {@code double[]}, {@code Scalar}, {@code String} or {@code Tensor}.
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface Call {
  /** Returns the overload that was called. */
  Operator operator();

  /** Returns the arguments in the schema's order, with null for {@code None}. */
  List<@Nullable Object> arguments();

  /**
   * Returns the argument that has this name in the schema.
   *
   * @throws IllegalArgumentException if there is no such argument
   */
  @Nullable Object argument(String name);

  /** Returns the tensors among the arguments, including those in lists, in the schema's order. */
  List<Tensor> tensors();

  /**
   * Returns a copy of this call with one argument replaced. The value is converted in the same way
   * as for {@link Operator#call}.
   *
   * @throws IllegalArgumentException if there is no such argument, or the value does not fit it
   */
  Call with(String name, @Nullable Object value);

  /**
   * Runs the remaining interceptors and then the operator, and returns what the operator's stub
   * would return.
   */
  @Nullable Object proceed();

  /**
   * Runs a composite's body so that the current interceptor also sees the calls inside it. If the
   * operator is not a composite, this is the same as {@link #proceed}.
   */
  @Nullable Object decompose();

  /**
   * Returns the tensors in a result of this call, which may be a single tensor, a list or a record.
   */
  List<Tensor> tensorsIn(@Nullable Object result);
}
