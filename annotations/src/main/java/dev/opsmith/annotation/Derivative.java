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
 *   <li>any of the operator's arguments. A tensor may be {@link ShapeOnly}.
 * </ul>
 *
 * <p>It returns a tensor, or a list of them for a list, and null if there is no gradient. The core
 * then undoes broadcasting and casts. The operator's out and in-place overloads use the same
 * formula.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Derivative {
  /** The overload's qualified name, such as {@code aten::mul.Tensor}. */
  String of();

  /** The name of the argument in the schema. */
  String wrt();

  /**
   * Arguments with defaults that make no difference to this gradient. One that is neither here nor
   * a parameter may be newer than the formula, which then serves only its default.
   */
  String[] ignores() default {};
}
