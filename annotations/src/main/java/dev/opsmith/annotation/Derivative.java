package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the formula for the gradient of one argument of an operator.
 *
 * <pre>
 * &#64;Derivative(of = "acme::product", wrt = "self")
 * static Tensor productSelf(Tensor grad, Tensor other) { return grad.mul(other); }
 * </pre>
 *
 * <p>The method is static and not private. Its parameters go by their names, and only what they
 * name is saved:
 *
 * <ul>
 *   <li>{@code Tensor grad}, the gradient of the first result; or {@code List<@Nullable Tensor>
 *       grads}, that of each tensor returned;
 *   <li>{@code result}, what the operator returned;
 *   <li>{@code Tensor result0}, {@code result1} and so on, each one of several tensors returned;
 *   <li>any of the operator's arguments. A tensor may be {@link ShapeOnly}.
 * </ul>
 *
 * <p>It returns a tensor, or a list of them for a list, and null if there is no gradient. The core
 * then undoes broadcasting and casts. The operator's out and in-place overloads use the same
 * formula.
 *
 * <p>A formula that is written with operators can itself be differentiated, by {@code
 * Gradients.of}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Derivative {
  /** The overload's qualified name, such as {@code aten::mul.Tensor}. */
  String of();

  /**
   * The name of the argument in the schema. A formula that shares work among several tensors lists
   * them, as in {@code "input, weight"}, and returns a {@code List<@Nullable Tensor>} in that
   * order. It may take {@code boolean[] wanted}, which says which of them are needed.
   */
  String wrt();

  /**
   * Arguments with defaults that make no difference to this gradient. One that is neither here nor
   * a parameter may be newer than the formula, which then serves only its default.
   */
  String[] ignores() default {};

  /**
   * Whether the formula also holds where the call has complex tensors. The gradient for {@code x +
   * iy} is {@code dL/dx - i dL/dy} inside a formula, so the formula of a holomorphic function is
   * the same as for real numbers. On a compiled pointwise operator, such a formula serves only the
   * complex calls.
   */
  boolean complex() default false;
}
