package dev.opsmith.processor.write;

import dev.opsmith.processor.model.InlineTags;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Users' text in generated Javadoc, where it must neither end the comment nor upset doclint. */
final class JavadocText {
  /** Stands for its tag while the text is HTML, where it has to pass for a relative address. */
  private static final String DOC_ROOT = "opsmith-doc-root";

  /** While the text is HTML, this element stands for a code tag. */
  private static final Pattern CODE = Pattern.compile("<tt>([^<]*)</tt>");

  private static final Pattern IMPLIED_END =
      Pattern.compile("</p>(?=<(?:p|pre|ul|ol|dl|table|h\\d)>|$)");

  private JavadocText() {}

  /** Returns plain text as Javadoc that shows exactly that text. */
  static String escape(String text) {
    return inComment(Html.escape(text));
  }

  /** Takes Javadoc from a kernel. Links become code, since they may not resolve from the facade. */
  static String carryOver(String javadoc) {
    Element body = Html.clean(toHtml(javadoc));
    body.select("tt").stream()
        .filter(code -> !fitsCodeTag(code))
        .forEach(code -> code.tagName("code"));
    String html = inComment(IMPLIED_END.matcher(body.html()).replaceAll(""));
    return CODE.matcher(html)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    "{@code " + Parser.unescapeEntities(code.group(1), false) + "}"))
        .replace(DOC_ROOT, "{@docRoot}")
        .strip();
  }

  /** Entities are not read inside a code tag, so text that needs them goes into an element. */
  private static boolean fitsCodeTag(Element code) {
    String text = code.wholeText();
    String tag = "{" + text + "}";
    return code.childrenSize() == 0
        && code.attributesSize() == 0
        && InlineTags.end(tag, 0) == tag.length()
        && Stream.of("*/", "\\", "\n@").noneMatch(text::contains);
  }

  /** A backslash could begin a Unicode escape, and an at-sign a tag. */
  private static String inComment(String html) {
    return Html.printable(html)
        .replace("\\", "&#92;")
        .replace("@", "&#64;")
        .replace("*/", "*&#47;");
  }

  private static String toHtml(String javadoc) {
    StringBuilder html = new StringBuilder();
    for (int i = 0; i < javadoc.length(); ) {
      int end = javadoc.startsWith("{@", i) ? InlineTags.end(javadoc, i) : -1;
      html.append(
          end > 0 ? inline(javadoc.substring(i + 2, end - 1)) : javadoc.substring(i, i + 1));
      i = Math.max(end, i + 1);
    }
    return html.toString();
  }

  /** Takes an inline tag without its braces and its at-sign. */
  private static String inline(String tag) {
    String[] parts = tag.split("\\s", 2);
    String body = parts.length == 1 ? "" : parts[1];
    return switch (parts[0]) {
      case "code" -> code(body);
      case "snippet" -> "<pre>" + code(body.substring(body.indexOf(':') + 1)) + "</pre>";
      case "link", "linkplain", "value" -> link(body.strip());
      case "return" -> toHtml("Returns " + body.strip() + ".");
      case "summary" -> toHtml(body.strip());
      case "docRoot" -> DOC_ROOT;
      default -> Html.escape(body);
    };
  }

  private static String link(String body) {
    String[] parts = body.split("\\s+(?![^(]*\\))", 2);
    return parts.length == 2
        ? toHtml(parts[1])
        : code(body.replaceFirst("^#", "").replace('#', '.'));
  }

  private static String code(String text) {
    return "<tt>" + Html.escape(text) + "</tt>";
  }
}
