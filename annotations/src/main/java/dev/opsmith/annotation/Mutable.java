package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a tensor, or a list of tensors, that the kernel writes to. The schema shows it as {@code
 * Tensor(a!)}. Add {@link Aliased} if the method also returns it.
 *
 * <p>You can omit this annotation on the first parameter of an operator whose name ends in a single
 * {@code _}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Mutable {}
