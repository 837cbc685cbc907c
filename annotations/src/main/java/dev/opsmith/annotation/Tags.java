package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares properties of an operator. If you put this annotation next to {@link OpLibrary}, it
 * applies to every operator in the library.
 *
 * <pre>
 * &#64;Op("positive_values") &#64;Tags({Tag.PURE, Tag.DATA_DEPENDENT_SHAPE})
 * static Tensor positiveValues(Tensor self) { ... }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE, ElementType.PACKAGE})
public @interface Tags {
  /** The properties. */
  Tag[] value();
}
