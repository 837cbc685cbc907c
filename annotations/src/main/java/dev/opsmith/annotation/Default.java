package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a parameter a default value.
 *
 * <pre>
 * &#64;Op("scale")
 * static Tensor scale(Tensor self, &#64;Default("2.0") double factor) { ... }
 * // Callers write AcmeOps.scale(x, 3) or AcmeOps.scale(x).
 * </pre>
 *
 * <p>A caller of the stub may omit trailing arguments that have defaults. A call by name may omit
 * any argument that has one.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Default {
  /**
   * The default value, in schema syntax. Examples are {@code 1}, {@code 1e-05}, {@code True},
   * {@code None}, {@code [0,1]} and {@code 'mean'}, and ATen's names such as {@code Mean}, {@code
   * long} and {@code contiguous_format}. You can also write Java's {@code true}, {@code false} and
   * {@code null}, or the simple name of an enum constant.
   */
  String value();
}
