package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a pattern of calls that an operator replaces. Every program that makes these calls then
 * calls the operator instead.
 *
 * <pre>
 * &#64;ReplacedBy("acme::swiglu")
 * static Tensor spelledOut(Tensor gate, Tensor up) {
 *   return gate.silu().mul(up);
 * }
 * </pre>
 *
 * <p>The method is static and not private, and has the operator's parameters. It only calls pure
 * operators, because it runs on the {@code Meta} backend. A parameter that is no tensor captures a
 * constant of the program, such as an epsilon. To limit the pattern to some dtypes or shapes, put
 * {@link Shape} on its parameters, or refuse the others with {@code Arguments.check}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ReplacedBy {
  /** The qualified name of an overload that writes nothing and returns one new tensor. */
  String value();
}
