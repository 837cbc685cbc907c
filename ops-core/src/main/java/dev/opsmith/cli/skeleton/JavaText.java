package dev.opsmith.cli.skeleton;

import java.util.HexFormat;

/** Users' text in Java source. */
final class JavaText {
  private JavaText() {}

  static String literal(String value) {
    return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Source that reads alike under every {@code -encoding}. */
  static String ascii(String source) {
    StringBuilder ascii = new StringBuilder();
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      ascii.append(c < 0x7f ? String.valueOf(c) : "\\u" + HexFormat.of().toHexDigits(c));
    }
    return ascii.toString();
  }
}
