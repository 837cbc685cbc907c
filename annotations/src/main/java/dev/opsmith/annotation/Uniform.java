package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a parameter of a {@link Pointwise} method that has one value for the whole call, instead of
 * becoming a tensor.
 *
 * <pre>
 * &#64;Op("soft_clip") &#64;Pointwise
 * static double softClip(double self, &#64;Uniform double limit) { ... }
 * // acme::soft_clip(Tensor self, float limit) -&gt; Tensor
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Uniform {}
