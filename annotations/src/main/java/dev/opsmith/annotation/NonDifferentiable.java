package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that the result of a {@link Composite} never has a gradient, as for a comparison. Any other
 * composite from tensors to tensors is listed as differentiable.
 *
 * <p>This only informs the listing and {@code Operator.isDifferentiable()}. It does not stop a
 * gradient: the operators that the body calls still decide that.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NonDifferentiable {}
