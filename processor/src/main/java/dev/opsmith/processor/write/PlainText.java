package dev.opsmith.processor.write;

import dev.opsmith.processor.model.InlineTags;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Reference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** Turns Javadoc into the plain text of the listing. */
final class PlainText {
  /** A full stop, a new paragraph or other block, or a block tag. */
  private static final Pattern SENTENCE_END =
      Pattern.compile(
          "(?<=\\.)\\s|\\R\\s*\\R|(?<!\\A)<(?:p|pre|ul|ol|table|h[1-6])>|^\\s*@\\p{Alpha}",
          Pattern.MULTILINE);

  /** Marks the ends of paragraphs while the text is HTML. No cleaned text has this character. */
  private static final String BREAK = "\u2029";

  private PlainText() {}

  /** Returns the first sentence of a kernel's comment, with no markup at all. */
  static String summary(Kernel kernel) {
    return Html.text(SENTENCE_END.split(toHtml(kernel.source().javadoc(), kernel), 2)[0]);
  }

  /** Returns paragraphs with an empty line between them, and with code between backticks. */
  static String of(String javadoc, Kernel kernel) {
    Element body = Html.clean(toHtml(javadoc, kernel));
    body.select("code,tt").forEach(code -> code.prependText("`").appendText("`"));
    body.select("li").forEach(item -> item.prependText("- "));
    body.select("p,pre,li,dt,dd,tr,h4,h5,div,blockquote")
        .forEach(block -> block.prependText(BREAK).appendText(BREAK));
    return Pattern.compile(BREAK)
        .splitAsStream(body.text())
        .map(String::strip)
        .filter(paragraph -> !paragraph.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private static String toHtml(String javadoc, Kernel kernel) {
    return InlineTags.replaceAll(
        javadoc,
        (name, text) -> {
          String body = text.strip();
          return switch (name) {
            case "code" -> "<code>" + Html.escape(body) + "</code>";
            case "link", "linkplain" -> linkText(body, kernel);
            case "value" ->
                Html.escape(
                    kernel.references().get(body) instanceof Reference.ToElement constant
                        ? constant.value()
                        : body);
            case "return" -> toHtml("Returns " + body + ".", kernel);
            case "snippet" ->
                "<pre><code>"
                    + Html.escape(body.substring(body.indexOf(':') + 1).strip())
                    + "</code></pre>";
            case "summary" -> toHtml(body, kernel);
            default -> Html.escape(body);
          };
        });
  }

  private static String linkText(String link, Kernel kernel) {
    String label = link.substring(InlineTags.referenceIn(link).length()).strip();
    return label.isEmpty()
        ? Html.escape(link.replaceFirst("^#", "").replace('#', '.'))
        : toHtml(label, kernel);
  }
}
