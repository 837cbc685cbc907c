package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an out argument: a tensor, or a list of them, that receives a result. Out arguments are
 * mutable and keyword-only, and come last. The method returns them, or {@code void}.
 *
 * <p>Implied for a parameter {@code out} of an overload named {@code out} or {@code *_out}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Out {}
