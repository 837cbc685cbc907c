package dev.opsmith.program.expression;

import dev.opsmith.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an expression by precedence climbing. */
public final class SizeExpressionParser {
  /** It bounds how deep an expression can be, and so the stack of all that walks one. */
  private static final int MOST_TOKENS = 500;

  private static final int NOT_PRECEDENCE = 3;
  private static final int SIGN_PRECEDENCE = 11;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*+([0-9]++(?:\\.[0-9]*+)?+(?:[eE][-+]?+[0-9]++)?+|[\\p{L}_][\\p{L}\\p{N}_.]*+|[=!<>]=|\\*\\*|//|<<|>>|\\S)");

  private final String text;
  private final Deque<String> tokens = new ArrayDeque<>();

  private SizeExpressionParser(String text) {
    this.text = text;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group(1));
      if (tokens.size() > MOST_TOKENS) {
        throw new IllegalArgumentException("a formula has at most " + MOST_TOKENS + " parts");
      }
    }
  }

  /**
   * Reads Python's syntax, with SymPy's functions too.
   *
   * @throws IllegalArgumentException if the text is no expression
   */
  public static SizeExpression parse(String text) {
    return new SizeExpressionParser(text).whole();
  }

  private SizeExpression whole() {
    SizeExpression expression = expression();
    if (!tokens.isEmpty()) {
      throw unexpected(tokens.remove());
    }
    return expression;
  }

  private SizeExpression expression() {
    SizeExpression value = above(0);
    if (!take("if")) {
      return value;
    }
    SizeExpression condition = above(0);
    expect("else");
    return new SizeExpression.Applied(SizeOperation.IF, List.of(condition, value, expression()));
  }

  /** The longest expression whose operations bind tighter than this. */
  private SizeExpression above(int precedence) {
    SizeExpression left = operand();
    boolean isComparison = false;
    while (true) {
      SizeOperation next =
          Arrays.stream(SizeOperation.values())
              .filter(
                  each -> each.precedence() > precedence && each.spelling().equals(tokens.peek()))
              .findFirst()
              .orElse(null);
      if (next == null) {
        return left;
      }
      // To Python, a < b < c does not mean (a < b) < c.
      if (isComparison && next.precedence() == SizeOperation.EQUAL.precedence()) {
        throw unexpected(next.spelling());
      }
      isComparison = next.precedence() == SizeOperation.EQUAL.precedence();
      tokens.remove();
      SizeExpression right =
          above(next == SizeOperation.POWER ? SIGN_PRECEDENCE : next.precedence());
      left = new SizeExpression.Applied(next, List.of(left, right));
    }
  }

  private SizeExpression operand() {
    String token = next();
    if (token.equals("(")) {
      SizeExpression inner = expression();
      expect(")");
      return inner;
    } else if (token.equals("-")) {
      SizeExpression operand = above(SIGN_PRECEDENCE);
      return operand instanceof SizeExpression.Constant constant
          ? new SizeExpression.Constant(
              SizeOperation.NEGATE.apply(constant.value(), constant.value()))
          : new SizeExpression.Applied(SizeOperation.NEGATE, List.of(operand));
    } else if (token.equals("not") && !"(".equals(tokens.peek())) {
      return new SizeExpression.Applied(SizeOperation.NOT, List.of(above(NOT_PRECEDENCE)));
    } else if (token.matches("[0-9]+")) {
      return SizeExpression.of(Long.parseLong(token));
    } else if (token.matches("[0-9].*|Infinity|NaN")) {
      return new SizeExpression.Constant(Scalar.of(Double.parseDouble(token)));
    } else if (token.equals("math.inf")) {
      return new SizeExpression.Constant(Scalar.of(Double.POSITIVE_INFINITY));
    } else if (token.matches("[Tt]rue|[Ff]alse")) {
      return new SizeExpression.Constant(Scalar.of(Boolean.parseBoolean(token)));
    } else if (!Character.isLetter(token.codePointAt(0)) && token.charAt(0) != '_') {
      throw unexpected(token);
    }
    return take("(") ? call(token) : new SizeExpression.Variable(token);
  }

  private SizeExpression call(String name) {
    List<SizeExpression> operands = new ArrayList<>();
    do {
      operands.add(expression());
    } while (take(","));
    expect(")");
    if (name.equals("Integer")) {
      return operands.get(0);
    }
    SizeOperation operation =
        SizeOperation.named(name, operands.size()).orElseThrow(() -> unexpected(name));
    // SymPy's sums, products and extremes take any number of operands.
    return operation.arity() == 2 && operands.size() > 2
        ? operands.stream()
            .reduce((a, b) -> new SizeExpression.Applied(operation, List.of(a, b)))
            .orElseThrow()
        : new SizeExpression.Applied(operation, operands);
  }

  private boolean take(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String wanted) {
    if (!take(wanted)) {
      throw unexpected(next());
    }
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw new IllegalArgumentException("the formula \"" + text + "\" ends too soon");
    }
    return tokens.remove();
  }

  private IllegalArgumentException unexpected(String token) {
    return new IllegalArgumentException("the formula \"" + text + "\" has an unexpected " + token);
  }
}
