package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an operator, with this static method as its CPU kernel.
 *
 * <p>The schema is derived from the method: its parameters' names in snake_case, their types, and
 * its result.
 *
 * <pre>
 * &#64;Op("scale")
 * static Tensor scale(Tensor self, &#64;Default("2.0") double factor) { ... }
 * // acme::scale(Tensor self, float factor=2.0) -&gt; Tensor
 * </pre>
 *
 * <p>A name that ends in one {@code _} is in-place: the first parameter is mutable, and the method
 * returns it or nothing. A name that begins with {@code _} gets no stub and is called by name.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Op {
  /** The operator's name, without a namespace: letters, digits and underscores. */
  String value();
}
