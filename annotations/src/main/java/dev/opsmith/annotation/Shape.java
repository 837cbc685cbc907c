package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the shape of a tensor parameter, or on the method that of the result.
 *
 * <pre>
 * &#64;Op("pairwise") &#64;Shape("... n m")
 * static Tensor pairwise(&#64;Shape("... n d") Tensor self, &#64;Shape("... m d") Tensor other) { ... }
 * </pre>
 *
 * <p>Every call is checked against the parameters' shapes before a kernel runs. With the result's
 * shape, the operator also runs on the {@code Meta} backend.
 *
 * <ul>
 *   <li>A name is a size, which must be the same wherever it occurs. It may be the name of an
 *       integer parameter.
 *   <li>A number is that size, and {@code _} is any size.
 *   <li>{@code ...} comes first and is any leading dimensions, which must be the same in each
 *       argument that has it.
 *   <li>A result may use {@code + - * /} and brackets. Division rounds down.
 *   <li>{@code int64[n k]} also declares the dtype. In place of a dtype may stand the name of a
 *       tensor or {@code DType} parameter. A result that declares none has the promoted dtype of
 *       the tensor arguments, apart from indices and those that declare their own.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Shape {
  /** The shape. A method that returns a record gives one for each component. */
  String[] value();
}
