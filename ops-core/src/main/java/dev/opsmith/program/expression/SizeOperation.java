package dev.opsmith.program.expression;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What an expression can do, with Python's meaning. */
public enum SizeOperation {
  OR("or", 1, "Or"),
  AND("and", 2, "And"),
  EQUAL("==", 4, "eq Equality"),
  UNEQUAL("!=", 4, "ne Unequality"),
  AT_MOST("<=", 4, "le"),
  AT_LEAST(">=", 4, "ge"),
  LESS("<", 4, "lt"),
  GREATER(">", 4, "gt"),
  BIT_OR("|", 5, "or_"),
  BIT_XOR("^", 6, "xor"),
  BIT_AND("&", 7, "and_"),
  SHIFT_LEFT("<<", 8, "lshift"),
  SHIFT_RIGHT(">>", 8, "rshift"),
  ADD("+", 9, "add Add"),
  SUBTRACT("-", 9, "sub"),
  MULTIPLY("*", 10, "mul Mul"),
  DIVIDE("/", 10, "truediv IntTrueDiv FloatTrueDiv"),
  FLOOR_DIVIDE("//", 10, "floordiv FloorDiv CleanDiv"),
  MODULO("%", 10, "mod Mod PythonMod"),
  POWER("**", 12, "pow Pow PowByNatural FloatPow"),
  MAX("max", "sym_max Max"),
  MIN("min", "sym_min Min"),
  IF("ite", "sym_ite"),
  NOT("not", "sym_not Not"),
  NEGATE("neg", ""),
  SAME("pos", ""),
  ABSOLUTE("abs", "Abs"),
  ROOT("sqrt", "sym_sqrt _sym_sqrt"),
  TO_FLOAT("float", "sym_float ToFloat"),
  TRUNCATE("trunc", "int sym_int TruncToInt"),
  ROUND("round", "RoundToInt"),
  ROUND_TO_DIGITS("round", "RoundDecimal"),
  FLOOR("floor", "FloorToInt"),
  CEILING("ceil", "ceiling CeilToInt");

  /** No double has a digit that matters this far from the decimal point. */
  private static final int MOST_DIGITS = 400;

  private final String spelling;
  private final int precedence;

  /** What Python's modules, PyTorch and SymPy call it. */
  private final String otherNames;

  SizeOperation(String spelling, int precedence, String otherNames) {
    this.spelling = spelling;
    this.precedence = precedence;
    this.otherNames = otherNames;
  }

  SizeOperation(String spelling, String otherNames) {
    this(spelling, 0, otherNames);
  }

  /**
   * Finds a function by any of its names, whatever module stands before it. Where two have that
   * name, the number of operands decides.
   */
  public static Optional<SizeOperation> named(String qualified, int operands) {
    String name = qualified.substring(qualified.lastIndexOf('.') + 1);
    return Arrays.stream(values())
        .filter(
            each ->
                each.spelling.equals(name)
                    || (!name.isEmpty() && List.of(each.otherNames.split(" ", -1)).contains(name)))
        .min(Comparator.comparingInt(each -> Math.abs(each.arity() - operands)));
  }

  String spelling() {
    return spelling;
  }

  int precedence() {
    return precedence;
  }

  boolean isInfix() {
    return precedence > 0;
  }

  int arity() {
    return switch (this) {
      case IF -> 3;
      case MAX, MIN, ROUND_TO_DIGITS -> 2;
      default -> isInfix() ? 2 : 1;
    };
  }

  /** An operation with one operand ignores the second. */
  Scalar apply(Scalar a, Scalar b) {
    boolean isWhole = !a.dtype().isFloatingPoint() && !b.dtype().isFloatingPoint();
    long m = a.longValue();
    long n = b.longValue();
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (y == 0 && (this == DIVIDE || this == FLOOR_DIVIDE || this == MODULO)) {
      throw new ArithmeticException(a + " is divided by zero");
    }
    return switch (this) {
      case OR, AND, IF, SAME -> b;
      case EQUAL -> Scalar.of(isWhole ? m == n : x == y);
      case UNEQUAL -> Scalar.of(isWhole ? m != n : x != y);
      case AT_MOST -> Scalar.of(isWhole ? m <= n : x <= y);
      case AT_LEAST -> Scalar.of(isWhole ? m >= n : x >= y);
      case LESS -> Scalar.of(isWhole ? m < n : x < y);
      case GREATER -> Scalar.of(isWhole ? m > n : x > y);
      case BIT_OR -> bits(a, b, m | n);
      case BIT_XOR -> bits(a, b, m ^ n);
      case BIT_AND -> bits(a, b, m & n);
      case SHIFT_LEFT -> Scalar.of(Math.multiplyExact(m, power(2, n)));
      case SHIFT_RIGHT -> Scalar.of(m >> Math.min(n, Long.SIZE - 1));
      case ADD -> isWhole ? Scalar.of(Math.addExact(m, n)) : Scalar.of(x + y);
      case SUBTRACT -> isWhole ? Scalar.of(Math.subtractExact(m, n)) : Scalar.of(x - y);
      case MULTIPLY -> isWhole ? Scalar.of(Math.multiplyExact(m, n)) : Scalar.of(x * y);
      case DIVIDE -> Scalar.of(x / y);
      case FLOOR_DIVIDE -> isWhole ? Scalar.of(Math.floorDiv(m, n)) : Scalar.of(Math.floor(x / y));
      case MODULO ->
          isWhole ? Scalar.of(Math.floorMod(m, n)) : Scalar.of(x - y * Math.floor(x / y));
      case POWER -> isWhole && n >= 0 ? Scalar.of(power(m, n)) : Scalar.of(Math.pow(x, y));
      case MAX -> isWhole ? Scalar.of(Math.max(m, n)) : Scalar.of(Math.max(x, y));
      case MIN -> isWhole ? Scalar.of(Math.min(m, n)) : Scalar.of(Math.min(x, y));
      case NOT -> Scalar.of(!a.booleanValue());
      case NEGATE -> isWhole ? Scalar.of(Math.negateExact(m)) : Scalar.of(-x);
      case ABSOLUTE -> isWhole ? Scalar.of(Math.absExact(m)) : Scalar.of(Math.abs(x));
      case ROOT -> Scalar.of(Math.sqrt(x));
      case TO_FLOAT -> Scalar.of(x);
      case TRUNCATE -> Scalar.of(m);
      case ROUND -> Scalar.of(isWhole ? m : (long) Math.rint(x));
      case ROUND_TO_DIGITS -> isWhole ? Scalar.of((long) round(x, n)) : Scalar.of(round(x, n));
      case FLOOR -> Scalar.of(isWhole ? m : (long) Math.floor(x));
      case CEILING -> Scalar.of(isWhole ? m : (long) Math.ceil(x));
    };
  }

  private static Scalar bits(Scalar a, Scalar b, long bits) {
    return a.dtype() == DType.BOOL && b.dtype() == DType.BOOL
        ? Scalar.of(bits != 0)
        : Scalar.of(bits);
  }

  /** Python rounds the number's exact binary value, and a tie goes to the even digit. */
  private static double round(double value, long digits) {
    int scale = (int) Math.max(-MOST_DIGITS, Math.min(digits, MOST_DIGITS));
    return Double.isFinite(value)
        ? new BigDecimal(value).setScale(scale, RoundingMode.HALF_EVEN).doubleValue()
        : value;
  }

  private static long power(long base, long exponent) {
    if (exponent <= 0) {
      return 1;
    }
    long root = power(base, exponent / 2);
    return Math.multiplyExact(Math.multiplyExact(root, root), exponent % 2 == 0 ? 1 : base);
  }
}
