package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a pattern of operator calls that a single operator can replace. If a program contains
 * these calls, Opsmith makes it call that operator instead.
 *
 * <pre>
 * &#64;ReplacedBy("acme::swiglu")
 * static Tensor spelledOut(Tensor gate, Tensor up) {
 *   return gate.silu().mul(up);
 * }
 * </pre>
 *
 * <p>The method must be static and not private, and have the same parameters as the operator. It
 * may only call pure operators, because Opsmith runs it on the {@code Meta} backend. A parameter
 * that is not a tensor captures a constant in the program, such as an epsilon. To limit the pattern
 * to some dtypes or shapes, put {@link Shape} on its parameters, or reject the others with {@code
 * Arguments.check}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ReplacedBy {
  /**
   * The qualified name of the overload that replaces the pattern. It must return one new tensor,
   * and must not write to its arguments.
   */
  String value();
}
