package dev.opsmith.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells later compilations what an {@link Extension} has, in a form that only the processor reads.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Contributions {
  /** One text for each method or backend. */
  String[] value();

  /** On a backend's extension: all the extensions that were compiled with it. */
  String[] beside() default {};
}
