package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps the names that an overload had in earlier releases working.
 *
 * <pre>
 * &#64;Op("shift") &#64;Overload("by") &#64;Formerly("acme::shift.Scalar")
 * static Tensor shift(Tensor self, Scalar by) { ... }
 * </pre>
 *
 * <p>Calls by name, saved programs, and the kernels, formulas and interceptors in other jars can
 * all still find the overload by an old name. No other overload may use that name. If the stub had
 * a different Java name, the facade keeps a deprecated stub with that name.
 *
 * <p>The generated out and in-place overloads of a {@link Pointwise} operator keep their
 * corresponding old names too. If you have renamed only one of those overloads, list its old name
 * here.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Formerly {
  /** The old qualified names. They may be in any namespace except {@code aten}. */
  String[] value();
}
