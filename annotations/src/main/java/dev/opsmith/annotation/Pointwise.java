package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that an {@link Op}'s body computes one element. The processor generates the operator on
 * tensors, with broadcasting, type promotion, strides and threads, and its out and in-place
 * overloads.
 *
 * <pre>
 * &#64;Op("cube") &#64;Pointwise
 * static double cube(double self) { return self * self * self; }
 * // cube(Tensor self), cube.out and cube_
 * </pre>
 *
 * <p>A body is compiled if it keeps to arithmetic, local variables, {@code if}, the functions of
 * {@link Math} and {@code FloatMath}, and static methods of the same module that do so too. It then
 * gets a vector loop and a gradient, and runs on any backend that has the operators for its steps.
 *
 * <p>Each parameter is a tensor unless it is {@link Uniform}. They share one primitive type, which
 * the method returns unless it returns {@code boolean}; a {@code boolean} among numbers is a bool
 * tensor that takes no part in promotion.
 *
 * <p>A method of the same name with {@code @Pointwise} alone is the body for another type. A {@code
 * double} body also serves float32, and a {@code long} body int32 and bool. Without an integer
 * body, integers are computed as float32. The halves are computed as float32 and rounded once, and
 * the smaller integers are computed as int32 and wrap around.
 *
 * <p>Complex tensors are refused unless there is a further body on {@code ComplexNumber}. If that
 * returns a {@code double}, the result is real.
 *
 * <p>A body that may refuse an element says so in a {@code throws} clause. An out or in-place call
 * then writes nothing until every element is done.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Pointwise {
  /** The usual name for a generated overload. */
  String USUAL = "*";

  /** No such overload. */
  String OMIT = "-";

  /** A kind of dtype. */
  enum Kind {
    /** The dtype bool. */
    BOOL,
    /** The integer dtypes, of any width. */
    INTEGER,
    /** The real floating-point dtypes, of any width. */
    FLOATING
  }

  /**
   * The out overload's name, or {@link #OMIT}. Usually {@code out}; for the overload {@code x},
   * {@code x_out}.
   */
  String out() default USUAL;

  /**
   * The overload name of the in-place operator, or {@link #OMIT}. Usually that of this overload.
   */
  String inPlace() default USUAL;

  /**
   * Whether a body that cannot be compiled is a compile error. Otherwise it gets a scalar loop for
   * the CPU, and no derived gradient.
   */
  boolean mustCompile() default false;

  /** The promoted dtypes to refuse, though a body could serve them. */
  Kind[] refuses() default {};

  /**
   * A class with static methods of this name that take and return the Vector API's vectors in place
   * of elements. A compiled body needs none, but its twins are used if it has them. The class is
   * loaded only if the JVM has that module. Each must give the scalar body's result exactly, since
   * the scalar body finishes what does not fill a vector.
   */
  Class<?> vector() default void.class;
}
