package dev.opsmith.processor.model;

/** Finds the extent of Javadoc's inline tags, which are the same in both kinds of comment. */
public final class InlineTags {
  private InlineTags() {}

  /** The offset after the inline tag that starts here, or -1 if it has no end. */
  public static int end(String javadoc, int start) {
    int depth = 0;
    for (int i = start; i < javadoc.length(); i++) {
      depth += javadoc.charAt(i) == '{' ? 1 : javadoc.charAt(i) == '}' ? -1 : 0;
      if (depth == 0) {
        return i + 1;
      }
    }
    return -1;
  }
}
