package dev.opsmith.syntax;

import java.util.List;

/** The value of a default as written, before it has a type. */
public sealed interface Literal {
  /** The {@link SyntaxException#reason} for a number that 64 bits do not hold. */
  String OUT_OF_RANGE = "the number is out of range";

  /**
   * The reason for a number that is subnormal or rounds to zero, which PyTorch's parser refuses.
   */
  String TOO_SMALL = "the number is too close to zero";

  /**
   * Reads text that is one literal.
   *
   * @throws SyntaxException if it is anything else
   */
  static Literal parse(String text) {
    Cursor cursor = new Cursor(text);
    Literal literal = read(cursor);
    cursor.expectEnd();
    return literal;
  }

  /** Consumes the literal at the cursor. */
  static Literal read(Cursor cursor) {
    return new LiteralParser(cursor).literal();
  }

  /** {@code None}. */
  record None() implements Literal {}

  /** {@code True} or {@code False}. */
  record Bool(boolean value) implements Literal {}

  /** A number without a point or an exponent. */
  record Whole(long value) implements Literal {}

  /** A number with a point or an exponent. */
  record Real(double value) implements Literal {}

  /** A quoted string, with its escapes resolved. */
  record Text(String value) implements Literal {}

  /** A bare name, such as {@code Mean}. */
  record Named(String name) implements Literal {}

  /** A list in square brackets. Lists do not nest. */
  record Items(List<Literal> items) implements Literal {}
}
