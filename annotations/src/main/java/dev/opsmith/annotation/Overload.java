package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names one overload of an {@link Op}.
 *
 * <pre>
 * &#64;Op("shift") &#64;Overload("Scalar")
 * static Tensor shift(Tensor self, Scalar by) { ... }
 * // acme::shift.Scalar(Tensor self, Scalar by) -&gt; Tensor
 * </pre>
 *
 * <p>One overload of each operator may be unnamed. Saved programs and calls by name refer to an
 * overload by its name, so treat the name as permanent, or keep the old one with {@link Formerly}.
 * Choose a name that says how this overload differs from the others, such as {@code out}, {@code
 * Tensor} or {@code dim}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Overload {
  /** The overload's name, unique within its operator. */
  String value();
}
