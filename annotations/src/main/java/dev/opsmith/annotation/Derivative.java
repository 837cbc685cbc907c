package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a derivative formula, which is a method that computes the gradient of an operator's
 * argument from the gradient of its result.
 *
 * <pre>
 * &#64;Derivative(of = "acme::product", wrt = "self")
 * static Tensor productSelf(Tensor grad, Tensor other) { return grad.mul(other); }
 * </pre>
 *
 * <p>The method must be static and not private. Opsmith passes values to it according to the names
 * of its parameters, and the forward call saves only those values. The method may take:
 *
 * <ul>
 *   <li>{@code Tensor grad}, the gradient of the first result, or {@code List<@Nullable Tensor>
 *       grads}, the gradient of each returned tensor;
 *   <li>{@code result}, the operator's return value;
 *   <li>{@code Tensor result0}, {@code result1} and so on, each of which is one of several returned
 *       tensors;
 *   <li>any of the operator's arguments. Mark a tensor {@link ShapeOnly} if you do not need its
 *       elements.
 * </ul>
 *
 * <p>Return a tensor, or a list of tensors if the argument is a list. Return null if there is no
 * gradient. Opsmith then sums the gradient over any broadcast dimensions, and casts it to the
 * argument's dtype. The operator's out and in-place overloads use the same formula.
 *
 * <p>If the formula only calls operators, {@code Gradients.of} can differentiate it in turn, which
 * gives higher-order gradients.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Derivative {
  /** The overload's qualified name, such as {@code aten::mul.Tensor}. */
  String of();

  /**
   * The schema name of the argument whose gradient the formula computes. To compute the gradients
   * of several tensors in one formula, list them, as in {@code "input, weight"}, and return a
   * {@code List<@Nullable Tensor>} in that order. Such a formula may take a parameter {@code
   * boolean[] wanted}, which tells it which gradients are needed.
   */
  String wrt();

  /**
   * The names of arguments that have defaults and do not affect this gradient.
   *
   * <p>If the formula neither takes such an argument nor lists it here, Opsmith uses the formula
   * only when the argument has its default value. For any other value, {@code backward} throws.
   * This protects you when an operator gains an argument after the formula was written.
   */
  String[] ignores() default {};

  /**
   * Whether the formula is also correct for calls with complex tensors. Inside a formula, the
   * gradient of {@code x + iy} is defined as {@code dL/dx - i dL/dy}, so a holomorphic function has
   * the same formula as it does for real numbers. If the operator has a compiled pointwise body,
   * Opsmith uses this formula only for the complex calls.
   */
  boolean complex() default false;
}
