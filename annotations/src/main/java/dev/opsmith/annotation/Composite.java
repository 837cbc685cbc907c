package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that an {@link Op} method computes its result by calling other operators.
 *
 * <pre>
 * &#64;Op("squared") &#64;Composite
 * static Tensor squared(Tensor self) { return self.mul(self); }
 * </pre>
 *
 * <p>The method may read the shapes and dtypes of its tensors, but must never read their elements.
 * It runs on every backend, and the listing shows that backends need no kernel for it. It needs no
 * {@link Derivative} either, because Opsmith differentiates the calls that it makes.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Composite {}
