package dev.opsmith.syntax;

import java.util.ArrayList;
import java.util.List;

/** Reads a default. */
final class LiteralParser {
  private final Cursor cursor;

  LiteralParser(Cursor cursor) {
    this.cursor = cursor;
  }

  Literal literal() {
    if (!cursor.accept("[")) {
      return single();
    }
    List<Literal> items = new ArrayList<>();
    if (!cursor.accept("]")) {
      do {
        items.add(single());
      } while (cursor.accept(","));
      cursor.expect("]", "',' or ']'");
    }
    return new Literal.Items(List.copyOf(items));
  }

  private Literal single() {
    if (cursor.at("\"") || cursor.at("'")) {
      return new Literal.Text(Strings.read(cursor));
    }
    if (!cursor.atName()) {
      return number();
    }
    String name = cursor.name("a value");
    return switch (name) {
      case "None" -> new Literal.None();
      case "True" -> new Literal.Bool(true);
      case "False" -> new Literal.Bool(false);
      default -> new Literal.Named(name);
    };
  }

  private Literal number() {
    int start = cursor.mark();
    boolean signed = cursor.acceptOneOf("-");
    String whole = cursor.digits();
    boolean point = cursor.acceptOneOf(".");
    if (whole.length() + cursor.digits().length() == 0) {
      throw cursor.expected(signed || point ? "a digit" : "a value");
    }
    boolean exponent = cursor.acceptOneOf("eE");
    if (exponent) {
      cursor.acceptOneOf("+-");
      if (cursor.digits().isEmpty()) {
        throw cursor.expected("the digits of an exponent");
      }
    }
    String text = cursor.since(start);
    return point || exponent ? real(text, start) : whole(text, start);
  }

  private Literal whole(String text, int start) {
    try {
      return new Literal.Whole(Long.parseLong(text));
    } catch (NumberFormatException e) {
      throw cursor.errorAt(start, Literal.OUT_OF_RANGE);
    }
  }

  private Literal real(String text, int start) {
    double value = Double.parseDouble(text);
    boolean underflows = Math.abs(value) < Double.MIN_NORMAL && text.matches("[-.0]*+[1-9].*");
    if (Double.isInfinite(value) || underflows) {
      throw cursor.errorAt(start, underflows ? Literal.TOO_SMALL : Literal.OUT_OF_RANGE);
    }
    return new Literal.Real(value);
  }
}
