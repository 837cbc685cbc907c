package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives an array parameter its usual length: {@code int[2]}. One number then stands for that many,
 * in a {@link Default} and in a call by name.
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
