package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that the operator returns a view of this tensor parameter, so the two share storage. The
 * schema shows the parameter as {@code Tensor(a)}, or as {@code Tensor(a -> *)} if the method
 * returns a list.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Aliased {}
