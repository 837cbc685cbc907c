package dev.opsmith.processor.model;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds Javadoc's inline tags and references, which are the same in both kinds of comment. */
public final class InlineTags {
  private static final Pattern REFERRING_TAG =
      Pattern.compile("(?:\\{@(?:link|linkplain|value)|@see)\\s++");
  private static final Pattern REFERENCE =
      Pattern.compile("[\\p{javaJavaIdentifierPart}.#]++(?:\\([^(){}]*+\\))?+(?=[\\s}]|$)");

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

  /** Returns the class or member with which the text of a link begins; empty if there is none. */
  public static String referenceIn(String text) {
    Matcher reference = REFERENCE.matcher(text);
    return reference.lookingAt() ? reference.group() : "";
  }

  /** Returns the references of a comment's link, value and see tags. */
  public static List<String> referencesOf(String javadoc) {
    return REFERRING_TAG
        .matcher(javadoc)
        .results()
        .map(tag -> referenceIn(javadoc.substring(tag.end())))
        .filter(each -> !each.isEmpty())
        .distinct()
        .toList();
  }
}
