package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the usual length of an array parameter, as in the schema type {@code int[2]}. In a
 * {@link Default} or a call by name, a single number is then repeated to that length.
 *
 * <p>As in PyTorch, calls may pass a list of another length; the kernel decides what that means.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Length {
  /** The length, from 1 to 255. */
  int value();
}
