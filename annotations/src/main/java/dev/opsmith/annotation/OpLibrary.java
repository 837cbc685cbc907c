package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the library that this compilation's operators form. The facade is generated in the package
 * where this annotation stands; a compilation has at most one.
 *
 * <p>Without it, every {@link Op} is in one package, whose last segment is the namespace.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface OpLibrary {
  /** The namespace: the {@code acme} of {@code acme::scale}. One library owns it. */
  String value();

  /**
   * Makes this library one part of a namespace that another library owns. The compilation must
   * depend on that owner. A part adds operators and overloads to the namespace, and has a facade of
   * its own. Its name is letters, digits and underscores, and is no part of any operator's name.
   */
  String part() default "";

  /**
   * The facade's simple class name. By default the namespace {@code acme} gives {@code AcmeOps},
   * and its part {@code image} gives {@code AcmeImageOps}.
   */
  String facade() default "";
}
