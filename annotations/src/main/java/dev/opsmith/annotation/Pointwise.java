package dev.opsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that an {@link Op} method computes one element of the result.
 *
 * <pre>
 * &#64;Op("cube") &#64;Pointwise
 * static double cube(double self) { return self * self * self; }
 * // cube(Tensor self), cube.out and cube_
 * </pre>
 *
 * <p>The processor generates the operator on tensors, along with its out and in-place overloads.
 * The generated code handles broadcasting, type promotion, strides and threads.
 *
 * <p>The processor can <em>compile</em> the method's body if it uses only arithmetic, local
 * variables, {@code if}, the functions of {@link Math} and {@code FloatMath}, and static methods in
 * the same module that follow these rules. A compiled body gets a vectorized loop and a gradient,
 * and runs on any backend that has the operators for its steps.
 *
 * <p>Each parameter becomes a tensor unless you mark it {@link Uniform}. Those parameters must all
 * have the same primitive type, and the method returns that type or {@code boolean}. The exception
 * is a {@code boolean} parameter next to numeric ones, which becomes a bool tensor that does not
 * take part in promotion.
 *
 * <p>To give another type its own body, add a method with the same name that has {@code @Pointwise}
 * but no {@code @Op}. A {@code double} body also handles float32, and a {@code long} body also
 * handles int32 and bool. If there is no integer body, integers are computed as float32. Float16
 * and bfloat16 are computed as float32 and rounded once. Uint8, int8 and int16 are computed as
 * int32, and wrap around.
 *
 * <p>The operator throws for complex tensors unless you add a body that takes {@code
 * ComplexNumber}. If that body returns a {@code double}, the result is a real tensor.
 *
 * <p>If a body can throw for an invalid element, declare the exception in a {@code throws} clause.
 * An out or in-place call then writes nothing until it has computed every element.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Pointwise {
  /** The value of {@link #out} or {@link #inPlace} that gives the overload its default name. */
  String USUAL = "*";

  /**
   * The value of {@link #out} or {@link #inPlace} that tells the processor not to generate the
   * overload.
   */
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
   * The name of the generated out overload, or {@link #OMIT} to generate none. The default is
   * {@code out}, or {@code x_out} if this overload is named {@code x}.
   */
  String out() default USUAL;

  /**
   * The name of the generated in-place overload, or {@link #OMIT} to generate none. The default is
   * the name of this overload.
   */
  String inPlace() default USUAL;

  /**
   * Whether the build fails if the processor cannot compile the body. If this is false, such a body
   * runs in a scalar loop on the CPU, and Opsmith does not derive its gradient.
   */
  boolean mustCompile() default false;

  /**
   * The kinds of dtype for which the operator throws, even if a body could handle them. The check
   * applies to the promoted dtype of the arguments.
   */
  Kind[] refuses() default {};

  /**
   * A class with hand-written vector versions of the body, which are called vector twins. They are
   * static methods that have the same name as the body, and that take and return the Vector API's
   * vectors instead of single elements. A compiled body does not need twins, but Opsmith uses them
   * if they exist.
   *
   * <p>Opsmith loads the class only if the JVM has the module {@code jdk.incubator.vector}. A twin
   * must give exactly the same result as the scalar body, because the scalar body computes the
   * leftover elements that do not fill a vector.
   */
  Class<?> vector() default void.class;
}
