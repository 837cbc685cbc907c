package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the names that an overload had in earlier releases.
 *
 * <pre>
 * &#64;Op("shift") &#64;Overload("by") &#64;Formerly("acme::shift.Scalar")
 * static Tensor shift(Tensor self, Scalar by) { ... }
 * </pre>
 *
 * <p>Calls by name, saved programs, and the kernels, formulas and interceptors of other jars all
 * find the overload under an old name too. No other overload may have that name. If the stub had
 * another name in Java, the facade keeps a deprecated stub under that one.
 *
 * <p>The generated out and in-place forms of a {@link Pointwise} operator follow the old names too.
 * If only the name of such a form has changed, list its old one here.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Formerly {
  /** The qualified names. They may be in any namespace but {@code aten}. */
  String[] value();
}
