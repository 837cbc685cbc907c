package dev.opsmith.expression;

/**
 * What one node of an {@link Expression} does. Each has Java's meaning, and none throws. The
 * operands of a node have one type, unless its operation says otherwise.
 *
 * <p>The names are stored in users' jars, so a released one must keep its meaning.
 */
public enum Operation {
  /** An element of the tensor whose number is the node's value. */
  ELEMENT,
  /**
   * The uniform argument whose number is the node's value, cast to the node's type. It is 0 if that
   * is null.
   */
  UNIFORM,
  /** Whether a uniform argument is null. */
  IS_NULL,
  /** Whether a uniform string is the node's name. */
  IS_TEXT,
  /**
   * Whether a uniform enum, or the dtype of a uniform {@code Scalar}, is the constant of the node's
   * name.
   */
  IS_CONSTANT,
  CONSTANT,
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** An integer divisor is never zero. */
  DIVIDE,
  REMAINDER,
  NEGATE,
  ABS,
  MIN,
  MAX,
  SQRT,
  FLOOR,
  CEIL,
  RINT,
  TRUNC,
  COPY_SIGN,
  AND,
  OR,
  XOR,
  NOT,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  SHIFT_RIGHT_UNSIGNED,
  EQUAL,
  LESS,
  LESS_OR_EQUAL,
  /** Takes a boolean, the value if it is true, and the value if it is false. */
  SELECT,
  /** Converts between two types of number. */
  CAST,
  /**
   * Reads the bits of a floating-point number as an integer of its size, or the other way round.
   */
  REINTERPRET,
  /** Calls the method of the node's name, such as {@code Math.exp}, with operands of any types. */
  CALL,
  /**
   * Takes a boolean and a value, and gives that value. Where the boolean is true, the element is
   * left to the Java method instead: one that throws there, or a function that takes a slow path.
   */
  UNLESS
}
