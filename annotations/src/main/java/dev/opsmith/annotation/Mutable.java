package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a tensor, or a list of them, that the kernel writes to: {@code Tensor(a!)}. Add {@link
 * Aliased} if the method returns it.
 *
 * <p>Implied for the first parameter of an operator whose name ends in one {@code _}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Mutable {}
