package dev.opsmith.expression;

/** Computes one node from its operands' values, which are held as {@link ValueType} describes. */
public final class Evaluator {
  private Evaluator() {}

  /**
   * Takes any node that has operands, except a call. The values beyond its operands are ignored.
   */
  public static long apply(Expression node, long a, long b, long c) {
    ValueType from = node.operand(0).type();
    ValueType to = node.type();
    return switch (node.operation()) {
      case SELECT -> a != 0 ? b : c;
      case UNLESS -> b;
      case REINTERPRET -> a;
      case CAST -> from.isFloating() ? to.hold(from.toDouble(a)) : to.hold(a);
      case NOT -> from == ValueType.BOOLEAN ? a ^ 1 : ~a;
      default ->
          from.isFloating()
              ? to.hold(floating(node.operation(), from.toDouble(a), from.toDouble(b)))
              : to.hold(integer(node.operation(), a, b, from.bits()));
    };
  }

  /**
   * A double has over twice a float's digits, so rounding these results again gives float
   * arithmetic's own.
   */
  private static double floating(Operation operation, double a, double b) {
    return switch (operation) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case NEGATE -> -a;
      case ABS -> Math.abs(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case SQRT -> Math.sqrt(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case RINT -> Math.rint(a);
      case TRUNC -> a < 0 ? Math.ceil(a) : Math.floor(a);
      case COPY_SIGN -> Math.copySign(a, b);
      case EQUAL -> a == b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case LESS_OR_EQUAL -> a <= b ? 1 : 0;
      default -> throw new IllegalStateException(operation + " takes no floating-point numbers");
    };
  }

  private static long integer(Operation operation, long a, long b, int bits) {
    int distance = (int) b & (bits - 1);
    return switch (operation) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case NEGATE -> -a;
      case ABS -> Math.abs(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHIFT_LEFT -> a << distance;
      case SHIFT_RIGHT -> a >> distance;
      case SHIFT_RIGHT_UNSIGNED -> (a & (-1L >>> (Long.SIZE - bits))) >>> distance;
      case EQUAL -> a == b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case LESS_OR_EQUAL -> a <= b ? 1 : 0;
      default -> throw new IllegalStateException(operation + " takes no integers");
    };
  }
}
