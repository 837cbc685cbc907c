package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code static Object m(Call call)} of a {@code Tensor} subclass, which then sees the
 * operators that are called with an instance of that class.
 *
 * <p>A subclass's methods run before its superclass's, and within a class the method for one
 * operator runs before the method for all. A method does not see the calls that it makes itself.
 */
@Documented
// The run time looks for methods that the processor never saw.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Intercept {
  /** The overloads' qualified names, such as {@code aten::add.Tensor}; none for every operator. */
  String[] value() default {};
}
