package dev.opsmith.processor.body;

/**
 * Says what keeps a body from being compiled. The innermost tree that it passes through gives it
 * its place.
 */
public final class NotCompiledException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The file, relative to the source root. */
  private String source = "";

  /** The line, or 0. */
  private int line;

  /** Takes a clause such as "it has a loop". */
  NotCompiledException(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  /** Returns the file, relative to the source root; empty if the body was never reached. */
  public String source() {
    return source;
  }

  public int line() {
    return line;
  }

  void placeAt(String file, int number) {
    if (source.isEmpty()) {
      source = file;
      line = number;
    }
  }
}
