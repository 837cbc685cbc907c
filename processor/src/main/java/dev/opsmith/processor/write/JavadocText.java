package dev.opsmith.processor.write;

import dev.opsmith.processor.model.InlineTags;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  /** While the text is HTML, a link to this address and a number stands for a finished tag. */
  private static final String TAG_ADDRESS = "opsmith-tag-";

  private static final Pattern FINISHED_TAG =
      Pattern.compile("<a href=\"" + TAG_ADDRESS + "([0-9]{1,6})\">tag</a>");

  private final StubLinks links;
  private final List<String> finishedTags = new ArrayList<>();

  JavadocText(StubLinks links) {
    this.links = links;
  }

  /** Returns plain text as Javadoc that shows exactly that text. */
  static String escape(String text) {
    return inComment(Html.escape(text));
  }

  /**
   * Returns what follows a see tag in a stub, for what follows one in its kernel; maybe nothing.
   */
  String see(String text) {
    String reference = InlineTags.referenceIn(text);
    String label = label(text.substring(reference.length()));
    Optional<String> target = links.target(reference);
    if (target.isPresent()) {
      return (target.get() + " " + label).strip();
    }
    String html = carryOver(text);
    if (html.matches("<a href=[^<>]*>[^<>{}]*</a>")) {
      return html;
    }
    String plain =
        (label.isEmpty() || !reference.contains("#") ? label(text) : label)
            .replace("\"", "")
            .strip();
    return plain.isEmpty() ? "" : '"' + plain + '"';
  }

  /** Takes Javadoc from a kernel. A link that would not resolve from the facade becomes code. */
  String carryOver(String javadoc) {
    Element body = Html.clean(toHtml(javadoc));
    body.select("tt").stream()
        .filter(code -> !fitsCodeTag(code))
        .forEach(code -> code.tagName("code"));
    String html = inComment(IMPLIED_END.matcher(body.html()).replaceAll(""));
    String tagged =
        CODE.matcher(html)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        "{@code " + Parser.unescapeEntities(code.group(1), false) + "}"))
            .replace(DOC_ROOT, "{@docRoot}")
            .strip();
    return FINISHED_TAG
        .matcher(tagged)
        .replaceAll(tag -> Matcher.quoteReplacement(finishedTag(Integer.parseInt(tag.group(1)))));
  }

  private String finishedTag(int number) {
    return number < finishedTags.size() ? finishedTags.get(number) : "";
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

  private String toHtml(String javadoc) {
    return InlineTags.replaceAll(javadoc, this::inline);
  }

  private String inline(String name, String body) {
    return switch (name) {
      case "code" -> code(body);
      case "snippet" -> "<pre>" + code(body.substring(body.indexOf(':') + 1)) + "</pre>";
      case "link", "linkplain" -> link(name, body.strip());
      case "value" -> value(body.strip());
      case "return" -> toHtml("Returns " + body.strip() + ".");
      case "summary" -> toHtml(body.strip());
      case "docRoot" -> DOC_ROOT;
      default -> Html.escape(body);
    };
  }

  private String link(String name, String body) {
    String[] parts = body.split("\\s+(?![^(]*\\))", 2);
    Optional<String> target = links.target(parts[0]);
    if (target.isPresent()) {
      return finished(name, target.get() + " " + (parts.length == 2 ? label(parts[1]) : ""));
    }
    return parts.length == 2
        ? toHtml(parts[1])
        : code(body.replaceFirst("^#", "").replace('#', '.'));
  }

  /** Javadoc could not look up a constant that is not public, so its value is written out. */
  private String value(String reference) {
    return links
        .value(reference)
        .map(
            value ->
                links
                    .target(reference)
                    .map(target -> finished("value", target))
                    .orElseGet(() -> code(value)))
        .orElseGet(() -> code(reference.replaceFirst("^#", "").replace('#', '.')));
  }

  private String finished(String name, String body) {
    finishedTags.add("{@" + name + " " + body.strip() + "}");
    return "<a href=\"" + TAG_ADDRESS + (finishedTags.size() - 1) + "\">tag</a>";
  }

  /** Returns a link's label as plain text, which can end no tag. */
  private String label(String javadoc) {
    return escape(Html.text(toHtml(javadoc))).replace("{", "&#123;").replace("}", "&#125;");
  }

  private static String code(String text) {
    return "<tt>" + Html.escape(text) + "</tt>";
  }
}
