package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a parameter a default. Stubs may leave defaults off from the right, and calls by name may
 * leave off any.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Default {
  /**
   * The default in schema syntax: {@code 1}, {@code 1e-05}, {@code True}, {@code None}, {@code
   * [0,1]}, {@code 'mean'}, or one of ATen's names, such as {@code Mean}, {@code long} and {@code
   * contiguous_format}. Java's {@code true}, {@code false} and {@code null} are understood too, as
   * is the bare name of an enum's constant.
   */
  String value();
}
