package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives an operator of this library, or of another, a kernel for one more backend.
 *
 * <pre>
 * &#64;Kernel(value = "aten::mm", backend = Blas.class)
 * static Tensor mm(Tensor self, Tensor mat2) { ... }
 * </pre>
 *
 * <p>The method is static and not private. It repeats the operator's types and names, and not its
 * defaults. It may leave off arguments with defaults from the right, and then serves only the calls
 * that leave those at their defaults.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Kernel {
  /** The overload's qualified name, such as {@code aten::add.Tensor}. */
  String value();

  /**
   * A class that implements {@code Backend}. Only an operator's own library may name {@code Cpu}.
   *
   * <p>{@code Backend} itself marks a portable kernel, which only calls other operators. It serves
   * every backend that has no kernel of its own and does not fall back to the CPU. It is given only
   * arguments that the operator's {@code Meta} kernel, if there is one, has accepted.
   */
  Class<?> backend();
}
