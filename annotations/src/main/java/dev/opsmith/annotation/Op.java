package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an operator, with this static method as its CPU kernel.
 *
 * <pre>
 * &#64;Op("scale")
 * static Tensor scale(Tensor self, &#64;Default("2.0") double factor) { ... }
 * // acme::scale(Tensor self, float factor=2.0) -&gt; Tensor
 * </pre>
 *
 * <p>The annotation processor derives the operator's schema from the method's parameter types, its
 * parameter names in snake_case, and its return type. It also generates a stub, here {@code
 * AcmeOps.scale}, which is the method that your users call.
 *
 * <p>A name that ends in a single {@code _} declares an in-place operator. Its first parameter is
 * mutable, and the method returns that parameter or {@code void}.
 *
 * <p>A name that begins with {@code _} declares an internal operator. Your own library can call it
 * through the facade's nested class {@code Internal}. It has no stub in the facade itself, so other
 * code has to call it by name.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Op {
  /** The operator's name, without a namespace: letters, digits and underscores. */
  String value();

  /**
   * The out and in-place overloads that the processor derives from this overload, which must return
   * new tensors. Each is a composite that calls this overload and copies the result into its
   * target, so it runs on the same backends and has the same gradients.
   */
  Variant[] variants() default {};

  /** A kind of derived overload, which writes the result into an existing tensor. */
  enum Variant {
    /**
     * An overload that writes into an extra last parameter, {@code out}. If the method returns a
     * record, there is one such parameter for each component. The overload is named {@code out}, or
     * {@code x_out} if it is derived from the overload {@code x}.
     */
    OUT,
    /**
     * An overload that writes into its first argument. Its operator's name has {@code _} appended.
     */
    IN_PLACE
  }
}
