package dev.opsmith.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells later compilations what a library declares, in a form that only the processor reads. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface LibrarySchemas {
  /** One text for each overload. */
  String[] overloads();

  /** The extensions that were compiled with the library. */
  String[] extensions();

  /** One text for each old name of an overload. */
  String[] formerly() default {};
}
