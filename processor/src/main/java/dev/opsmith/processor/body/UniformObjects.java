package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.IS_CONSTANT;
import static dev.opsmith.expression.Operation.IS_TEXT;
import static dev.opsmith.expression.Operation.UNIFORM;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.ValueType;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.TypeMirror;

/** The questions that a body may ask of a uniform {@code Scalar}, box, string or enum. */
final class UniformObjects {
  private static final String SCALAR = "dev.opsmith.Scalar";

  private final Translation translation;
  private final ExpressionBuilder builder;
  private final TypeMirror dtype;

  UniformObjects(Translation translation, TypeMirror dtype) {
    this.translation = translation;
    this.builder = translation.builder;
    this.dtype = dtype;
  }

  /** Returns the result of {@code ==}, or nothing if Java compares numbers there. */
  Optional<Expression> same(Value left, Value right) {
    if (left instanceof Value.Primitive || right instanceof Value.Primitive) {
      return Optional.empty();
    }
    return Optional.of(
        identity(left, right)
            .or(() -> identity(/* left= */ right, /* right= */ left))
            .orElseThrow(() -> new NotCompiledException("it compares two objects")));
  }

  Value call(Value receiver, String method, List<Value> arguments) {
    if (receiver instanceof Value.Argument argument) {
      translation.dereference(argument);
      String type = Translation.nameOf(argument.type());
      boolean isNumber = type.equals(SCALAR) || Translation.contentOf(argument.type()).isPresent();
      if (isNumber
          && arguments.isEmpty()
          && method.matches("(boolean|int|long|float|double)Value")) {
        return new Value.Primitive(
            builder.input(
                UNIFORM, ValueType.named(method.replace("Value", "")), argument.number(), ""));
      } else if (type.equals(SCALAR) && method.equals("dtype")) {
        return new Value.DtypeOf(argument.number(), dtype);
      }
    } else if (receiver instanceof Value.DtypeOf scalar && method.equals("isFloatingPoint")) {
      return new Value.Primitive(
          builder.input(IS_CONSTANT, ValueType.BOOLEAN, scalar.number(), "FLOAT64"));
    }
    Optional<Expression> equality =
        method.equals("equals") && arguments.size() == 1
            ? equality(receiver, arguments.get(0)).or(() -> equality(arguments.get(0), receiver))
            : Optional.empty();
    return new Value.Primitive(
        equality.orElseThrow(
            () -> new NotCompiledException("it calls " + method + " on an object")));
  }

  private Optional<Expression> equality(Value left, Value right) {
    if (left instanceof Value.Argument argument
        && right instanceof Value.Text text
        && Translation.nameOf(argument.type()).equals("java.lang.String")) {
      return Optional.of(builder.input(IS_TEXT, ValueType.BOOLEAN, argument.number(), text.text()));
    }
    return identity(left, right);
  }

  private Optional<Expression> identity(Value left, Value right) {
    if (left instanceof Value.Argument argument && right instanceof Value.Nothing) {
      return Optional.of(translation.isNull(argument));
    }
    if (right instanceof Value.EnumConstant constant) {
      String type = Translation.nameOf(constant.type());
      if (left instanceof Value.Argument argument
          && Translation.nameOf(argument.type()).equals(type)) {
        return Optional.of(
            builder.input(IS_CONSTANT, ValueType.BOOLEAN, argument.number(), constant.name()));
      } else if (left instanceof Value.DtypeOf scalar && Translation.nameOf(dtype).equals(type)) {
        return Optional.of(
            builder.input(IS_CONSTANT, ValueType.BOOLEAN, scalar.number(), constant.name()));
      } else if (left instanceof Value.EnumConstant other) {
        return Optional.of(
            builder.truth(
                Translation.nameOf(other.type()).equals(type)
                    && other.name().equals(constant.name())));
      }
    }
    return Optional.empty();
  }
}
