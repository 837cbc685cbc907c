package dev.opsmith.processor.write;

import dev.opsmith.syntax.Strings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Users' text in generated Javadoc, where it must neither end the comment nor upset doclint. */
final class Html {
  private static final Pattern ELEMENT =
      Pattern.compile(
          "<(/?)(a|b|blockquote|br|caption|code|dd|dl|dt|em|h[4-6]|i|li|ol|p|pre|strong|sub|sup|table|tbody|td|th|thead|tr|ul|var)(\\s+\\w+=\"[^\"<>*\\\\]*\")*+>",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ENTITY =
      Pattern.compile(
          "&(#[0-9]{2,6}|#x[0-9a-fA-F]{2,5}|amp|lt|gt|quot|nbsp|times|le|ge|ne|[mn]dash|minus|infin|[lr]arr|middot|hellip);");
  private static final Set<String> NEED_NO_END =
      Set.of("br", "dd", "dt", "li", "p", "td", "th", "tr");

  private Html() {}

  /** Plain text as Javadoc that shows exactly that text. */
  static String escape(String text) {
    StringBuilder html = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      appendEscaped(html, text, i);
    }
    return html.toString();
  }

  /**
   * Javadoc from a kernel. Links become code, since they may not resolve from the facade, and
   * markup that is not well formed becomes text.
   */
  static String carryOver(String javadoc) {
    StringBuilder html = new StringBuilder();
    Deque<String> open = new ArrayDeque<>();
    boolean isWellFormed = copy(javadoc, html, open, /* keepElements= */ true) && open.isEmpty();
    if (!isWellFormed) {
      html.setLength(0);
      copy(javadoc, html, open, /* keepElements= */ false);
    }
    return html.toString().replaceAll("(?i)<p>\\s*(?=$|<(p|pre|ul|ol|dl|table)>)", "").strip();
  }

  /** The offset after the inline tag that starts here, or -1 if it has no end. */
  static int endOfInlineTag(String javadoc, int start) {
    int depth = 0;
    for (int i = start; i < javadoc.length(); i++) {
      depth += javadoc.charAt(i) == '{' ? 1 : javadoc.charAt(i) == '}' ? -1 : 0;
      if (depth == 0) {
        return i + 1;
      }
    }
    return -1;
  }

  private static boolean copy(
      String javadoc, StringBuilder html, Deque<String> open, boolean keepElements) {
    Matcher element = ELEMENT.matcher(javadoc);
    Matcher entity = ENTITY.matcher(javadoc);
    boolean isBalanced = true;
    for (int i = 0; i < javadoc.length(); ) {
      char c = javadoc.charAt(i);
      int end = javadoc.startsWith("{@", i) ? endOfInlineTag(javadoc, i) : -1;
      if (end > 0) {
        html.append(inline(javadoc.substring(i + 2, end - 1)));
      } else if (c == '<' && keepElements && element.region(i, javadoc.length()).lookingAt()) {
        String name = element.group(2).toLowerCase(Locale.ROOT);
        boolean isEnd = !element.group(1).isEmpty();
        if (!NEED_NO_END.contains(name) && isEnd) {
          isBalanced &= name.equals(open.poll());
        } else if (!NEED_NO_END.contains(name)) {
          open.push(name);
        }
        html.append(isEnd && NEED_NO_END.contains(name) ? "" : element.group());
        end = element.end();
      } else if (c == '&' && entity.region(i, javadoc.length()).lookingAt()) {
        html.append(entity.group());
        end = entity.end();
      } else {
        appendEscaped(html, javadoc, i);
        end = i + 1;
      }
      i = end;
    }
    return isBalanced;
  }

  /** An inline tag, given without its braces and its at-sign. */
  private static String inline(String tag) {
    String[] parts = tag.split("\\s", 2);
    String body = parts.length == 1 ? "" : parts[1];
    return switch (parts[0]) {
      case "code" -> code(body);
      case "snippet" -> "<pre>" + code(body.substring(body.indexOf(':') + 1)) + "</pre>";
      case "link", "linkplain", "value" -> link(body.strip());
      case "return" -> "Returns " + carryOver(body) + ".";
      case "summary" -> carryOver(body);
      default -> escape(body);
    };
  }

  private static String link(String body) {
    String[] parts = body.split("\\s+(?![^(]*\\))", 2);
    return parts.length == 2
        ? carryOver(parts[1])
        : code(body.replaceFirst("^#", "").replace('#', '.'));
  }

  /** Entities are not read inside a code tag, so text that needs them goes into an element. */
  private static String code(String text) {
    boolean needsEntities =
        text.contains("*/")
            || text.contains("\\")
            || text.contains("\n@")
            || text.chars().anyMatch(c -> c != '\n' && Strings.isUnprintable(c));
    if (text.isBlank()) {
      return "";
    }
    return needsEntities ? "<code>" + escape(text) + "</code>" : "{@code " + text + "}";
  }

  private static void appendEscaped(StringBuilder html, String text, int index) {
    char c = text.charAt(index);
    switch (c) {
      case '<' -> html.append("&lt;");
      case '>' -> html.append("&gt;");
      case '&' -> html.append("&amp;");
      // A backslash could begin a Unicode escape, and an at-sign a tag.
      case '\\', '@', '\u2028', '\u2029' -> html.append("&#").append((int) c).append(';');
      case '/' -> html.append(index > 0 && text.charAt(index - 1) == '*' ? "&#47;" : "/");
      default -> html.append(c != '\n' && Strings.isUnprintable(c) ? ' ' : c);
    }
  }
}
