package dev.opsmith.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** String literals in schemas: C's escapes, with three octal digits for a byte of UTF-8. */
public final class Strings {
  private static final String ESCAPES = "\\'\"abfnrtv";
  private static final String ESCAPED = "\\'\"\007\b\f\n\r\t\013";

  private Strings() {}

  /** Writes {@code value} as a literal that stays on one line in every reader. */
  public static String quote(String value) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int c : value.codePoints().toArray()) {
      // PyTorch knows neither \r nor \b, so control characters are written in octal.
      if (c == '"' || c == '\\') {
        quoted.append('\\').appendCodePoint(c);
      } else if (c == '\n') {
        quoted.append("\\n");
      } else if (isUnprintable(c)) {
        for (byte b : Character.toString(c).getBytes(UTF_8)) {
          quoted.append('\\').append(b >> 6 & 3).append(b >> 3 & 7).append(b & 7);
        }
      } else {
        quoted.appendCodePoint(c);
      }
    }
    return quoted.append('"').toString();
  }

  /** Whether {@code c} is a control character, or one at which some reader breaks a line. */
  public static boolean isUnprintable(int c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /** Consumes the literal at the cursor and returns its value. */
  static String read(Cursor cursor) {
    int start = cursor.mark();
    char quote = cursor.next();
    StringBuilder value = new StringBuilder();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (true) {
      if (cursor.peek() < 0) {
        throw cursor.errorAt(start, "the string has no closing quote");
      }
      int at = cursor.offset();
      char c = cursor.next();
      if (c == '\\' && isOctal(cursor.peek())) {
        bytes.write(octal(cursor, at));
        continue;
      }
      value.append(bytes.toString(UTF_8));
      bytes.reset();
      if (c == quote) {
        return value.toString();
      }
      value.append(c == '\\' ? escaped(cursor, at) : c);
    }
  }

  private static char escaped(Cursor cursor, int backslash) {
    int index = ESCAPES.indexOf(cursor.peek());
    if (index < 0) {
      throw cursor.errorAt(backslash, "unknown escape; a backslash is written \\\\");
    }
    cursor.next();
    return ESCAPED.charAt(index);
  }

  private static int octal(Cursor cursor, int backslash) {
    int value = 0;
    for (int i = 0; i < 3; i++) {
      if (!isOctal(cursor.peek()) || value > 037) {
        throw cursor.errorAt(backslash, "an octal escape has three digits, up to 377");
      }
      value = value * 8 + cursor.next() - '0';
    }
    return value;
  }

  private static boolean isOctal(int c) {
    return c >= '0' && c <= '7';
  }
}
