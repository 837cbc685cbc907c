package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an out parameter, which is a tensor or a list of tensors that receives a result. Out
 * parameters are mutable and keyword-only, and must come last. The method returns them, or {@code
 * void}.
 *
 * <p>You can omit this annotation if the parameter is named {@code out}, and the overload is named
 * {@code out} or ends in {@code _out}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Out {}
