package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a parameter or a record component a schema name that snake_case does not, such as {@code
 * LU_data}. On a method it names the one return.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.METHOD, ElementType.RECORD_COMPONENT})
public @interface Name {
  /** The name in the schema. On a record component, {@code ""} leaves that return unnamed. */
  String value();
}
