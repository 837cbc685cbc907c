package dev.opsmith.processor.body;

import dev.opsmith.expression.Expression;
import javax.lang.model.type.TypeMirror;

/**
 * What a piece of Java evaluates to. Only primitives are computed with; a few objects can be asked
 * questions.
 */
sealed interface Value {
  record Primitive(Expression expression) implements Value {}

  /** A uniform argument that is an object, by its number among the uniform ones. */
  record Argument(int number, TypeMirror type, boolean isNullable) implements Value {}

  /** The result of {@code dtype()} on a uniform {@code Scalar}. */
  record DtypeOf(int number, TypeMirror type) implements Value {}

  record Text(String text) implements Value {}

  record EnumConstant(String name, TypeMirror type) implements Value {}

  /** The literal {@code null}, and what a {@code void} method returns. */
  record Nothing() implements Value {}
}
