package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the library that consists of all the operators in this compilation.
 *
 * <pre>
 * &#64;OpLibrary("acme")
 * package com.acme;
 * // The operators are named acme::..., and their stubs are in com.acme.AcmeOps.
 * </pre>
 *
 * <p>The processor generates the facade, which is the class that contains the stubs, in the package
 * that contains this annotation. A compilation may have at most one {@code OpLibrary}. If it has
 * none, every {@link Op} must be in the same package, and the last segment of that package's name
 * becomes the namespace.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface OpLibrary {
  /**
   * The namespace, such as {@code acme} in {@code acme::scale}. Only one library may own a
   * namespace.
   */
  String value();

  /**
   * The name of this library as a part of a namespace that another library owns. A part adds
   * operators and overloads to the namespace, and has its own facade. It must be compiled with the
   * owning library as a dependency. The name consists of letters, digits and underscores, and does
   * not appear in the names of operators.
   */
  String part() default "";

  /**
   * The facade's simple class name. By default the namespace {@code acme} gives {@code AcmeOps},
   * and its part {@code image} gives {@code AcmeImageOps}.
   */
  String facade() default "";
}
