package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the schema name of a parameter, a record component or a method's single return value. Use it
 * when converting the Java name to snake_case does not give the name that you want, such as {@code
 * LU_data}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.METHOD, ElementType.RECORD_COMPONENT})
public @interface Name {
  /** The name in the schema. On a record component, {@code ""} leaves that return value unnamed. */
  String value();
}
