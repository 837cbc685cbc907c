package dev.opsmith.expression;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.CAST;
import static dev.opsmith.expression.Operation.CEIL;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.ELEMENT;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.FLOOR;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.MAX;
import static dev.opsmith.expression.Operation.MIN;
import static dev.opsmith.expression.Operation.MULTIPLY;
import static dev.opsmith.expression.Operation.NEGATE;
import static dev.opsmith.expression.Operation.NOT;
import static dev.opsmith.expression.Operation.REMAINDER;
import static dev.opsmith.expression.Operation.RINT;
import static dev.opsmith.expression.Operation.SELECT;
import static dev.opsmith.expression.Operation.SHIFT_LEFT;
import static dev.opsmith.expression.Operation.SQRT;
import static dev.opsmith.expression.Operation.SUBTRACT;
import static dev.opsmith.expression.Operation.TRUNC;
import static dev.opsmith.expression.Operation.UNLESS;
import static dev.opsmith.expression.ValueType.BOOLEAN;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An expression of which each step is one of the built-in operators, so that any backend with
 * kernels for those primitives can compute it. What is uniform stays as it is, because it is
 * computed once, in Java.
 */
public final class PrimitiveForm {
  /** The operator that casts, and that writes to an out argument. */
  public static final String COPY = "aten::copy_";

  private static final Map<Operation, String> OPERATORS =
      Map.ofEntries(
          Map.entry(ADD, "add.Tensor"),
          // This is add with an alpha of -1.
          Map.entry(SUBTRACT, "add.Tensor"),
          Map.entry(MULTIPLY, "mul.Tensor"),
          Map.entry(DIVIDE, "div.Tensor"),
          Map.entry(REMAINDER, "fmod.Tensor"),
          Map.entry(NEGATE, "neg"),
          Map.entry(ABS, "abs"),
          Map.entry(MIN, "minimum"),
          Map.entry(MAX, "maximum"),
          Map.entry(SQRT, "sqrt"),
          Map.entry(FLOOR, "floor"),
          Map.entry(CEIL, "ceil"),
          Map.entry(RINT, "round"),
          Map.entry(TRUNC, "trunc"),
          Map.entry(EQUAL, "eq.Tensor"),
          Map.entry(LESS, "lt.Tensor"),
          Map.entry(LESS_OR_EQUAL, "le.Tensor"),
          Map.entry(SELECT, "where.self"),
          Map.entry(CAST, "copy_"));

  /** The functions that are operators under the same name. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          "exp", "expm1", "log", "log1p", "log2", "log10", "rsqrt", "sin", "cos", "tan", "asin",
          "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "sigmoid",
          "erf");

  private final ExpressionBuilder builder = new ExpressionBuilder();

  private PrimitiveForm() {}

  /** Returns nothing if a step has no operator, as reading a float's bits has none. */
  public static Optional<Expression> of(Expression root) {
    PrimitiveForm form = new PrimitiveForm();
    Expression lowered =
        form.builder.rewrite(
            root, (node, operands) -> form.lower(form.builder.copy(node, operands), node));
    return lowered.nodes().stream().allMatch(node -> !isStep(node) || operatorOrNull(node) != null)
        ? Optional.of(lowered)
        : Optional.empty();
  }

  /** Returns whether a node of a primitive form is a call of an operator. */
  public static boolean isStep(Expression node) {
    return !node.isUniform() && !node.is(ELEMENT) && !node.is(UNLESS);
  }

  /** Returns the qualified name of a step's operator. */
  public static String operatorOf(Expression step) {
    return "aten::" + operatorOrNull(step);
  }

  /** Returns all operators that a primitive form calls. */
  public static SortedSet<String> operatorsOf(Expression form) {
    SortedSet<String> names = new TreeSet<>();
    form.nodes().stream()
        .filter(PrimitiveForm::isStep)
        .forEach(step -> names.add(operatorOf(step)));
    return names;
  }

  private static @Nullable String operatorOrNull(Expression step) {
    return switch (step.operation()) {
      case AND, OR, XOR, NOT -> {
        String name = step.operation().name().toLowerCase(Locale.ROOT);
        yield step.type() == BOOLEAN
            ? "logical_" + name
            : "bitwise_" + name + (step.is(NOT) ? "" : ".Tensor");
      }
      case CALL ->
          step.function().equals("pow")
              ? "pow.Tensor_Tensor"
              : FUNCTIONS.contains(step.function()) || step.function().equals("floor_divide")
                  ? step.function()
                  : null;
      default -> OPERATORS.get(step.operation());
    };
  }

  /**
   * Takes the node that it was made from too: if that was simplified away, this one has been
   * lowered already.
   */
  private Expression lower(Expression node, Expression original) {
    if (!isStep(node) || !node.is(original.operation())) {
      return node;
    }
    Expression a = node.operand(0);
    Expression b = node.operand(node.operands().size() - 1);
    return switch (node.operation()) {
      case DIVIDE ->
          node.type().isInteger()
              ? floorDivide(builder.apply(SUBTRACT, a, builder.apply(REMAINDER, a, b)), b)
              : node;
      case COPY_SIGN -> copySign(a, b);
      case CAST ->
          a.type().isFloating() && node.type().isInteger() ? saturate(node.type(), a) : node;
      case SHIFT_LEFT -> builder.apply(MULTIPLY, a, powerOfTwo(b));
      case SHIFT_RIGHT -> shiftRight(a, b);
      case SHIFT_RIGHT_UNSIGNED -> {
        Expression kept = builder.apply(SUBTRACT, powerOfTwo(builder.apply(NEGATE, b)), 1);
        yield builder.select(
            builder.apply(EQUAL, distance(b), 0), a, builder.apply(AND, shiftRight(a, b), kept));
      }
      case CALL -> lowerCall(node, a, b);
      default -> node;
    };
  }

  private Expression lowerCall(Expression node, Expression first, Expression last) {
    return switch (node.function()) {
      case "fma" -> builder.apply(ADD, builder.apply(MULTIPLY, first, node.operand(1)), last);
      case "exp2" -> builder.function("pow", builder.like(first, 2), first);
      case "cbrt" ->
          copySign(
              builder.function("pow", builder.apply(ABS, first), builder.like(first, 1.0 / 3)),
              first);
      case "hypot" -> hypot(builder.apply(ABS, first), builder.apply(ABS, last));
      case "pow" -> {
        // The operator gives 1 here, as IEEE 754 says, and Java gives NaN.
        Expression isOne = builder.apply(EQUAL, builder.apply(ABS, first), 1);
        yield builder.select(
            builder.apply(AND, isOne, builder.not(builder.isFinite(last))),
            builder.like(node, Double.NaN),
            node);
      }
      default -> node;
    };
  }

  /** An infinite side decides the result, even if the other is NaN. */
  private Expression hypot(Expression a, Expression b) {
    return builder.select(
        builder.apply(EQUAL, a, Double.POSITIVE_INFINITY),
        a,
        builder.select(builder.apply(EQUAL, b, Double.POSITIVE_INFINITY), b, scaledHypot(a, b)));
  }

  private Expression scaledHypot(Expression a, Expression b) {
    Expression larger = builder.apply(MAX, a, b);
    Expression ratio =
        builder.select(
            builder.apply(EQUAL, a, b),
            builder.like(a, 1),
            builder.apply(DIVIDE, builder.apply(MIN, a, b), larger));
    return builder.apply(
        MULTIPLY,
        larger,
        builder.apply(SQRT, builder.apply(ADD, builder.apply(MULTIPLY, ratio, ratio), 1)));
  }

  /** The reciprocal tells the sign of a zero. */
  private Expression copySign(Expression magnitude, Expression sign) {
    Expression signed =
        builder.apply(ADD, sign, builder.apply(DIVIDE, builder.like(sign, 1), sign));
    Expression size = builder.apply(ABS, magnitude);
    return builder.select(builder.apply(LESS, signed, 0), builder.apply(NEGATE, size), size);
  }

  /**
   * Java casts NaN to 0 and what is out of range to the nearest integer. A backend may do anything
   * with them.
   */
  private Expression saturate(ValueType type, Expression x) {
    Expression isInRange =
        builder.apply(LESS, builder.apply(ABS, x), Math.scalb(1.0, type.bits() - 1));
    Expression outside =
        builder.select(
            builder.apply(LESS, x, 0),
            builder.held(type, type.hold(Double.NEGATIVE_INFINITY)),
            builder.select(
                builder.isNaN(x),
                builder.held(type, 0),
                builder.held(type, type.hold(Double.POSITIVE_INFINITY))));
    return builder.select(
        isInRange, builder.cast(type, builder.select(isInRange, x, builder.like(x, 0))), outside);
  }

  /** The highest power of two is negative, so it cannot be the divisor. */
  private Expression shiftRight(Expression x, Expression count) {
    Expression sign =
        builder.select(builder.apply(LESS, x, 0), builder.like(x, -1), builder.like(x, 0));
    return builder.select(
        builder.apply(EQUAL, distance(count), x.type().bits() - 1),
        sign,
        floorDivide(x, powerOfTwo(count)));
  }

  private Expression powerOfTwo(Expression count) {
    return count.isUniform()
        ? builder.apply(SHIFT_LEFT, builder.like(count, 1), count)
        : builder.call("aten.pow", count.type(), List.of(builder.like(count, 2), distance(count)));
  }

  private Expression distance(Expression count) {
    return builder.apply(AND, count, count.type().bits() - 1);
  }

  private Expression floorDivide(Expression a, Expression b) {
    return a.isUniform() && b.isUniform()
        ? builder.call("Math.floorDiv", a.type(), List.of(a, b))
        : builder.call("aten.floor_divide", a.type(), List.of(a, b));
  }
}
