package dev.opsmith.notation;

import dev.opsmith.syntax.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the text of one {@code @Shape}. */
final class ShapeParser {
  /** Far more than any shape needs, and little enough for the recursion over an expression. */
  private static final int MAX_LENGTH = 500;

  private static final int MAX_DIGITS = 18;
  private static final String SIZE = "a name, a number or '_'";

  private final String text;
  private final Cursor cursor;

  ShapeParser(String text) {
    this.text = text;
    this.cursor = new Cursor(text);
  }

  ShapePattern pattern() {
    if (text.length() > MAX_LENGTH) {
      throw cursor.errorAt(MAX_LENGTH, "a shape has at most " + MAX_LENGTH + " characters");
    }
    String dtype = startsWithDtype() ? cursor.name("a dtype") : "";
    boolean hasBrackets = !dtype.isEmpty() && cursor.accept("[");
    boolean hasLeading = cursor.accept(ShapePattern.LEADING);
    List<Size> sizes = new ArrayList<>();
    while (cursor.mark() < text.length() && !(hasBrackets && cursor.at("]"))) {
      checkStartOfSize(hasLeading || !sizes.isEmpty());
      sizes.add(sum());
    }
    if (hasBrackets) {
      cursor.expect("]");
    }
    cursor.expectEnd();
    return new ShapePattern(dtype, hasLeading, List.copyOf(sizes));
  }

  private boolean startsWithDtype() {
    Cursor ahead = new Cursor(text);
    return ahead.atName() && !ahead.name("a dtype").isEmpty() && ahead.at("[");
  }

  private void checkStartOfSize(boolean followsAnother) {
    int start = cursor.mark();
    if (cursor.at(ShapePattern.LEADING)) {
      throw cursor.errorAt(start, "'...' stands once, before the sizes");
    } else if (followsAnother && !Character.isWhitespace(text.charAt(start - 1))) {
      throw cursor.expected("a space between two sizes");
    }
  }

  private Size sum() {
    return chain('+', '-', this::product);
  }

  private Size product() {
    return chain('*', '/', this::atom);
  }

  private Size chain(char one, char other, Supplier<Size> operand) {
    Size size = operand.get();
    for (int at = cursor.mark();
        cursor.accept(String.valueOf(one)) || cursor.accept(String.valueOf(other));
        at = cursor.mark()) {
      char operator = text.charAt(at);
      if (operator == '-'
          && Character.isWhitespace(text.charAt(at - 1))
          && cursor.mark() == at + 1) {
        throw cursor.errorAt(
            at,
            "a size cannot be negative. To subtract, put spaces on both sides of '-' or on neither");
      }
      Size right = operand.get();
      if (operator == '/' && right.equals(new Size.Fixed(0))) {
        throw cursor.errorAt(at, "this divides by zero");
      }
      size = new Size.Arithmetic(size, operator, right);
    }
    return size;
  }

  private Size atom() {
    if (cursor.accept("(")) {
      Size inner = sum();
      cursor.expect(")");
      return inner;
    }
    int start = cursor.mark();
    String digits = cursor.digits();
    if (digits.length() > MAX_DIGITS) {
      throw cursor.errorAt(start, "the number is too large");
    } else if (!digits.isEmpty()) {
      return new Size.Fixed(Long.parseLong(digits));
    }
    String name = cursor.name(SIZE);
    return name.equals("_") ? new Size.Any() : new Size.Named(name);
  }
}
