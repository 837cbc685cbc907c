package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares properties of one of an operator's arguments.
 *
 * <pre>
 * &#64;Op("pick")
 * static Tensor pick(Tensor self, &#64;ArgumentTags(ArgumentTag.INDEX) Tensor rows) { ... }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface ArgumentTags {
  /** The properties. */
  ArgumentTag[] value();
}
