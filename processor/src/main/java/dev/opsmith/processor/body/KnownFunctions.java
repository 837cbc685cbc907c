package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.CEIL;
import static dev.opsmith.expression.Operation.COPY_SIGN;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.FLOOR;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.MAX;
import static dev.opsmith.expression.Operation.MIN;
import static dev.opsmith.expression.Operation.MULTIPLY;
import static dev.opsmith.expression.Operation.RINT;
import static dev.opsmith.expression.Operation.SHIFT_RIGHT;
import static dev.opsmith.expression.Operation.SQRT;
import static dev.opsmith.expression.Operation.SUBTRACT;
import static dev.opsmith.expression.Operation.TRUNC;
import static dev.opsmith.expression.Operation.XOR;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The static methods of the JDK and of Opsmith that a body may call, though their source is not
 * read.
 */
final class KnownFunctions {
  private static final Set<String> OURS =
      Set.of(
          "dev.opsmith.kernel.FloatMath",
          "dev.opsmith.kernel.DoubleMath",
          "dev.opsmith.kernel.Vectors",
          "dev.opsmith.math.Fma");

  private static final Set<String> JDKS =
      Set.of(
          "java.lang.Math",
          "java.lang.StrictMath",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double");

  private static final Map<String, Operation> OPERATIONS =
      Map.of(
          "abs",
          ABS,
          "min",
          MIN,
          "max",
          MAX,
          "sum",
          ADD,
          "sqrt",
          SQRT,
          "floor",
          FLOOR,
          "ceil",
          CEIL,
          "rint",
          RINT,
          "trunc",
          TRUNC,
          "copySign",
          COPY_SIGN);

  /** The functions of {@code Math} that {@code DoubleMath} has vector forms of. */
  private static final Set<String> REPLACED =
      Set.of(
          "exp", "expm1", "log", "log1p", "log10", "pow", "cbrt", "hypot", "sin", "cos", "tan",
          "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh");

  /** The JDK's other methods that never throw, and that the run time can call as they are. */
  private static final Set<String> CALLED =
      Set.of(
          "fma",
          "IEEEremainder",
          "getExponent",
          "nextAfter",
          "nextUp",
          "nextDown",
          "scalb",
          "ulp",
          "multiplyHigh",
          "unsignedMultiplyHigh",
          "compare",
          "compareUnsigned",
          "bitCount",
          "highestOneBit",
          "lowestOneBit",
          "numberOfLeadingZeros",
          "numberOfTrailingZeros",
          "reverse",
          "reverseBytes",
          "rotateLeft",
          "rotateRight",
          "toUnsignedLong");

  private final Translation translation;
  private final ExpressionBuilder builder;
  private final JavaOperators operators;
  private final boolean hasSlowPaths;

  /**
   * Takes whether a call of {@code StrictMath} marks a slow path, as it does in Opsmith's own
   * functions.
   */
  KnownFunctions(Translation translation, boolean hasSlowPaths) {
    this.translation = translation;
    this.builder = translation.builder;
    this.operators = new JavaOperators(translation);
    this.hasSlowPaths = hasSlowPaths;
  }

  static boolean isOwner(String className) {
    return OURS.contains(className) || JDKS.contains(className);
  }

  /** Takes arguments that have the types of the method's parameters. */
  Expression call(String owner, String name, ValueType result, List<Expression> arguments) {
    String method = owner.substring(owner.lastIndexOf('.') + 1) + "." + name;
    if (arguments.isEmpty()) {
      throw unknown(method);
    } else if (method.equals("StrictMath.copySign")) {
      // This one takes every NaN to be positive.
      Expression sign = arguments.get(1);
      return builder.apply(
          COPY_SIGN,
          arguments.get(0),
          builder.select(builder.isNaN(sign), builder.like(sign, 1), sign));
    } else if (OPERATIONS.containsKey(name)) {
      return builder.apply(OPERATIONS.get(name), arguments.toArray(new Expression[0]));
    } else if (hasSlowPaths && method.startsWith("StrictMath.")) {
      translation.leaveIf(builder.truth(true));
      return builder.held(result, 0);
    } else if (method.startsWith("Math.")
        && REPLACED.contains(name)
        && !arguments.stream().allMatch(Expression::isUniform)) {
      translation.replacesMath = true;
      return builder.function(name, arguments.toArray(new Expression[0]));
    } else if (OURS.contains(owner) || REPLACED.contains(name) || CALLED.contains(name)) {
      return builder.call(method, result, arguments);
    }
    ValueType widest =
        arguments.stream().map(Expression::type).reduce(ValueType::promote).orElseThrow();
    List<Expression> promoted = arguments.stream().map(each -> builder.cast(widest, each)).toList();
    return builder.cast(result, spellOut(method, name, promoted));
  }

  private Expression spellOut(String method, String name, List<Expression> arguments) {
    Expression x = arguments.get(0);
    Expression y = arguments.get(arguments.size() - 1);
    return switch (name) {
      case "isNaN" -> builder.isNaN(x);
      case "isFinite" -> builder.isFinite(x);
      case "isInfinite" -> builder.apply(EQUAL, builder.apply(ABS, x), Double.POSITIVE_INFINITY);
      case "floatToRawIntBits", "doubleToRawLongBits", "intBitsToFloat", "longBitsToDouble" ->
          builder.reinterpret(x);
      case "floatToIntBits", "doubleToLongBits" ->
          builder.reinterpret(builder.select(builder.isNaN(x), builder.like(x, Double.NaN), x));
      case "toRadians" -> builder.apply(MULTIPLY, x, Math.toRadians(1));
      case "toDegrees" -> builder.apply(MULTIPLY, x, Math.toDegrees(1));
      case "signum" -> signum(x);
      case "round" -> {
        Expression below = builder.apply(FLOOR, x);
        yield builder.select(
            builder.apply(LESS, builder.apply(SUBTRACT, x, below), 0.5),
            below,
            builder.apply(ADD, below, 1));
      }
      case "clamp" -> {
        translation.leaveIf(builder.not(builder.apply(LESS_OR_EQUAL, arguments.get(1), y)));
        yield builder.apply(MIN, y, builder.apply(MAX, x, arguments.get(1)));
      }
      case "multiplyFull" -> operators.arithmetic(MULTIPLY, builder.cast(ValueType.LONG, x), y);
      case "floorDiv", "floorMod", "ceilDiv", "ceilMod" -> divide(name, x, y);
      default -> exactly(method, name, x, y);
    };
  }

  /**
   * A zero and a NaN are their own signs. Truncating them changes nothing but the gradient, which
   * becomes zero.
   */
  private Expression signum(Expression x) {
    Expression neither = x.type().isFloating() ? builder.apply(TRUNC, x) : x;
    return builder.select(
        builder.apply(LESS, builder.like(x, 0), x),
        builder.like(x, 1),
        builder.select(builder.apply(LESS, x, 0), builder.like(x, -1), neither));
  }

  private Expression divide(String name, Expression x, Expression y) {
    Expression quotient = operators.arithmetic(DIVIDE, x, y);
    Expression rest = builder.apply(SUBTRACT, x, builder.apply(MULTIPLY, quotient, y));
    Expression isNegative = builder.apply(LESS, builder.apply(XOR, x, y), 0);
    boolean isFloor = name.startsWith("floor");
    Expression isOff =
        builder.apply(
            AND,
            builder.not(builder.apply(EQUAL, rest, 0)),
            isFloor ? isNegative : builder.not(isNegative));
    return name.endsWith("Div")
        ? builder.select(isOff, builder.apply(ADD, quotient, isFloor ? -1 : 1), quotient)
        : builder.select(isOff, builder.apply(isFloor ? ADD : SUBTRACT, rest, y), rest);
  }

  /** These throw where the result overflows. */
  private Expression exactly(String method, String name, Expression x, Expression y) {
    return switch (name) {
      case "addExact" -> sum(ADD, x, y);
      case "subtractExact" -> sum(SUBTRACT, x, y);
      case "incrementExact" -> sum(ADD, x, builder.like(x, 1));
      case "decrementExact" -> sum(SUBTRACT, x, builder.like(x, 1));
      case "negateExact" -> sum(SUBTRACT, builder.like(x, 0), x);
      case "absExact" -> builder.apply(MAX, x, sum(SUBTRACT, builder.like(x, 0), x));
      case "toIntExact" -> toInt(x);
      case "multiplyExact" -> product(x, y);
      default -> throw unknown(method);
    };
  }

  /** Adding what is negative must make a number smaller, and subtracting it must make it larger. */
  private Expression sum(Operation operation, Expression x, Expression y) {
    Expression result = builder.apply(operation, x, y);
    Expression movedAsIfNegative =
        operation == ADD ? builder.apply(LESS, result, x) : builder.apply(LESS, x, result);
    translation.leaveIf(builder.apply(XOR, movedAsIfNegative, builder.apply(LESS, y, 0)));
    return result;
  }

  private Expression product(Expression x, Expression y) {
    Expression low = operators.arithmetic(MULTIPLY, builder.cast(ValueType.LONG, x), y);
    if (x.type() == ValueType.INT) {
      return toInt(low);
    }
    Expression high = builder.call("Math.multiplyHigh", ValueType.LONG, List.of(x, y));
    translation.leaveIf(
        builder.not(builder.apply(EQUAL, high, builder.apply(SHIFT_RIGHT, low, Long.SIZE - 1))));
    return low;
  }

  private Expression toInt(Expression x) {
    Expression narrow = builder.cast(ValueType.INT, x);
    translation.leaveIf(builder.not(builder.apply(EQUAL, x, builder.cast(ValueType.LONG, narrow))));
    return narrow;
  }

  static NotCompiledException unknown(String method) {
    return new NotCompiledException("it calls " + method + ", which has no compiled form");
  }
}
