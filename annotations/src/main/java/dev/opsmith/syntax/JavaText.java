package dev.opsmith.syntax;

import java.util.HexFormat;

/** Users' text in Java source. */
public final class JavaText {
  private JavaText() {}

  /** Returns a string literal on one line. JavaPoet's own breaks in two at U+2028. */
  public static String literal(String value) {
    StringBuilder literal = new StringBuilder("\"");
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"");
    for (int i = 0; i < escaped.length(); i++) {
      char c = escaped.charAt(i);
      literal.append(c < ' ' ? "\\0" + c / 8 + c % 8 : String.valueOf(c));
    }
    return ascii(literal + "\"");
  }

  /** Returns source that reads alike under every {@code -encoding}. */
  public static String ascii(String source) {
    StringBuilder ascii = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c < 0x7f) {
        ascii.append(c);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return ascii.toString();
  }
}
