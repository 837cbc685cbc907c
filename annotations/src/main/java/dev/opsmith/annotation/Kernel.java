package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method as an operator's kernel for a backend. The operator may belong to this library or
 * to another.
 *
 * <pre>
 * &#64;Kernel(value = "aten::mm", backend = Blas.class)
 * static Tensor mm(Tensor self, Tensor mat2) { ... }
 * </pre>
 *
 * <p>The method must be static and not private. It has the same parameter types and names as the
 * operator, but does not repeat the defaults. It may omit trailing parameters that have defaults.
 * Opsmith then uses the kernel only for calls in which those arguments have their default values.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Kernel {
  /** The overload's qualified name, such as {@code aten::add.Tensor}. */
  String value();

  /**
   * The backend that the kernel is for, which is a class that implements {@code Backend}. Only the
   * library that declares the operator may specify {@code Cpu}.
   *
   * <p>Specify {@code Backend.class} itself to declare a portable kernel, which only calls other
   * operators. Opsmith uses it on every backend that has no kernel of its own and does not fall
   * back to the CPU. If the operator has a {@code Meta} kernel, that kernel validates the arguments
   * before the portable kernel runs.
   */
  Class<?> backend();
}
