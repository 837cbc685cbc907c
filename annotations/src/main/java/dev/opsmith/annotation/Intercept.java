package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method of a {@code Tensor} subclass that intercepts operator calls whose arguments
 * include an instance of that class.
 *
 * <pre>
 * &#64;Intercept("aten::add.Tensor")
 * static Object add(Call call) { return call.with("alpha", 2).proceed(); }
 * </pre>
 *
 * <p>The method must be static, take a {@code Call} and return {@code Object}. A subclass's
 * interceptors run before its superclass's. Within one class, the method for a specific operator
 * runs before the method for all operators. A method does not intercept the calls that it makes
 * itself.
 */
@Documented
// The run time looks for methods that the processor never saw.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Intercept {
  /**
   * The qualified names of the overloads to intercept, such as {@code aten::add.Tensor}. If you
   * give none, the method intercepts every operator.
   */
  String[] value() default {};
}
