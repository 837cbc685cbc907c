package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the shape of a tensor parameter or, on a method, the shape of the result.
 *
 * <pre>
 * &#64;Op("pairwise") &#64;Shape("... n m")
 * static Tensor pairwise(&#64;Shape("... n d") Tensor self, &#64;Shape("... m d") Tensor other) { ... }
 * </pre>
 *
 * <p>Opsmith validates the arguments of every call against these shapes before a kernel runs. If
 * you declare the result's shape, the operator also runs on the {@code Meta} backend.
 *
 * <ul>
 *   <li>A name must have the same size everywhere that it occurs. If it is the name of an integer
 *       parameter, the size is the value of that argument.
 *   <li>A number requires exactly that size, and {@code _} allows any size.
 *   <li>{@code ...} at the start allows any number of leading dimensions. They must be the same in
 *       every argument that uses it.
 *   <li>The shape of a result may use {@code + - * /} and parentheses. Division rounds down.
 *   <li>{@code int64[n k]} also declares the dtype. Instead of a dtype, you can write the name of a
 *       tensor or {@code DType} parameter.
 *   <li>If you declare no dtype for a result, it has the promoted dtype of the tensor arguments.
 *       Index arguments, and arguments that declare their own dtype, do not take part in that
 *       promotion.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Shape {
  /** The shape. If the method returns a record, give one shape for each component. */
  String[] value();
}
