package dev.opsmith.processor.model;

import java.util.List;
import java.util.function.BinaryOperator;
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

  /** Replaces each inline tag by what a function makes of its name and the rest of its text. */
  public static String replaceAll(String javadoc, BinaryOperator<String> replacement) {
    StringBuilder replaced = new StringBuilder();
    for (int i = 0; i < javadoc.length(); ) {
      int end = javadoc.startsWith("{@", i) ? end(javadoc, i) : -1;
      if (end > 0) {
        String[] parts = javadoc.substring(i + 2, end - 1).split("\\s", 2);
        replaced.append(replacement.apply(parts[0], parts.length == 1 ? "" : parts[1]));
      } else {
        replaced.append(javadoc.charAt(i));
      }
      i = Math.max(end, i + 1);
    }
    return replaced.toString();
  }
}
