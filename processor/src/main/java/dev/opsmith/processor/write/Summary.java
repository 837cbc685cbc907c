package dev.opsmith.processor.write;

import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first sentence of a comment as plain text, for the listing. */
final class Summary {
  /** A full stop, a new paragraph or other block, or a block tag. */
  private static final Pattern END =
      Pattern.compile(
          "(?<=\\.)\\s|\\R\\s*\\R|(?<!\\A)<(?:p|pre|ul|ol|table|h[1-6])>|^\\s*@\\p{Alpha}",
          Pattern.MULTILINE);

  /** An inline tag's text, an element's name, or a character's number or name. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "\\{@(?:code|literal|link|linkplain)\\s+#?([^{}]*)}|</?(\\w++)(?:\\s[^<>]*+)?/?>|&#([0-9]{1,4});|&(\\w++);");

  private static final Map<String, String> ESCAPES =
      Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"");

  private Summary() {}

  static String of(String javadoc) {
    return MARKUP
        .matcher(END.split(javadoc, 2)[0])
        .replaceAll(markup -> Matcher.quoteReplacement(plain(markup)))
        .replaceAll("\\s+", " ")
        .strip();
  }

  private static String plain(MatchResult markup) {
    if (markup.group(1) != null) {
      return markup.group(1);
    }
    if (markup.group(2) != null) {
      return Markup.isElement(markup.group(2).toLowerCase(Locale.ROOT)) ? "" : markup.group();
    }
    if (markup.group(3) != null && Entities.end(markup.group(), 0) > 0) {
      return Character.toString(Integer.parseInt(markup.group(3)));
    }
    return ESCAPES.getOrDefault(String.valueOf(markup.group(4)), markup.group());
  }
}
