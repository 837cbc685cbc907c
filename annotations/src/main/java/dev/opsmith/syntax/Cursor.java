package dev.opsmith.syntax;

import java.util.Locale;

/** A position in schema text. White space between tokens is skipped. */
public final class Cursor {
  private final String text;
  private int offset;

  public Cursor(String text) {
    this.text = text;
  }

  /** The offset of the next token. */
  public int mark() {
    while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
      offset++;
    }
    return offset;
  }

  public boolean at(String token) {
    return text.startsWith(token, mark());
  }

  public boolean atName() {
    return mark() < text.length() && Names.isStart(text.codePointAt(offset));
  }

  /** Consumes {@code token} if it is next. */
  public boolean accept(String token) {
    boolean found = at(token);
    if (found) {
      offset += token.length();
    }
    return found;
  }

  public void expect(String token) {
    expect(token, "'" + token + "'");
  }

  /** Consumes {@code token}, or fails saying that {@code what} was expected. */
  public void expect(String token, String what) {
    if (!accept(token)) {
      throw expected(what);
    }
  }

  public void expectEnd() {
    if (mark() < text.length()) {
      throw expected("the end");
    }
  }

  /** Consumes a name, or fails saying that {@code what} was expected. */
  public String name(String what) {
    if (!atName()) {
      throw expected(what);
    }
    int start = offset;
    while (offset < text.length() && Names.isPart(text.codePointAt(offset))) {
      offset = text.offsetByCodePoints(offset, 1);
    }
    return since(start);
  }

  /** Consumes the digits that follow at once, if any. */
  public String digits() {
    int start = offset;
    while (peek() >= '0' && peek() <= '9') {
      offset++;
    }
    return since(start);
  }

  /** The text consumed since {@code mark}. */
  public String since(int mark) {
    return text.substring(mark, offset);
  }

  public SyntaxException expected(String what) {
    return errorAt(mark(), "expected " + what + " but found " + describeNext());
  }

  public SyntaxException errorAt(int mark, String reason) {
    return new SyntaxException(text, mark, reason);
  }

  /** The next character, white space included, or -1 at the end. */
  int peek() {
    return offset < text.length() ? text.charAt(offset) : -1;
  }

  /** Consumes the next character if it is one of {@code characters}. */
  boolean acceptOneOf(String characters) {
    boolean found = characters.indexOf(peek()) >= 0;
    if (found) {
      offset++;
    }
    return found;
  }

  int offset() {
    return offset;
  }

  char next() {
    return text.charAt(offset++);
  }

  private String describeNext() {
    if (offset == text.length()) {
      return "the end";
    }
    int next = text.codePointAt(offset);
    return Names.isPart(next) || (next > ' ' && next < 0x7f)
        ? "'" + Character.toString(next) + "'"
        : String.format(Locale.ROOT, "U+%04X", next);
  }
}
