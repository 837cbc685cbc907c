package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names one overload of an {@link Op}. One overload of an operator may go without a name.
 *
 * <p>The name is saved and sent wherever a call is, so it is forever. Let it say what differs from
 * the other overloads: {@code out}, {@code Tensor}, {@code dim}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Overload {
  /** The overload's name, unique within its operator. */
  String value();
}
