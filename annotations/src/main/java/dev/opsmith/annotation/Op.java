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
 * returns it or nothing. A name that begins with {@code _} gets no public stub and is called by
 * name. Its own library can call it through the facade's nested class {@code Internal}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Op {
  /** The operator's name, without a namespace: letters, digits and underscores. */
  String value();

  /**
   * The overloads to derive from this one, which must return new tensors. Each is a composite that
   * calls this overload and copies its result, so it has the same backends and gradients.
   */
  Variant[] variants() default {};

  /** An overload that writes what another returns. */
  enum Variant {
    /**
     * Takes a last argument {@code out}, or one for each component of a record. It is named {@code
     * out}, or {@code x_out} if it comes from the overload {@code x}.
     */
    OUT,
    /** Writes to the first argument. The operator's name gains a {@code _}. */
    IN_PLACE
  }
}
