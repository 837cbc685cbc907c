package dev.opsmith.syntax;

/** Text that is not in schema syntax. */
public final class SyntaxException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int CONTEXT = 60;

  private final int column;
  private final String reason;

  SyntaxException(String text, int offset, String reason) {
    super("column " + (offset + 1) + ": " + reason + ", in: " + excerpt(text, offset));
    this.column = offset + 1;
    this.reason = reason;
  }

  /** Where the fault is, counting from 1. */
  public int column() {
    return column;
  }

  /** What the fault is, without its place. */
  public String reason() {
    return reason;
  }

  private static String excerpt(String text, int offset) {
    int from = Math.max(0, offset - CONTEXT);
    int to = Math.min(text.length(), offset + CONTEXT);
    String excerpt = text.substring(from, to).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    return (from > 0 ? "..." : "") + excerpt + (to < text.length() ? "..." : "");
  }
}
