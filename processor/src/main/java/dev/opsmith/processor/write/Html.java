package dev.opsmith.processor.write;

import dev.opsmith.syntax.Strings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Entities;
import org.jsoup.nodes.TextNode;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;

/** A comment's HTML, made safe by jsoup and then reduced to what doclint accepts. */
final class Html {
  private static final String INLINE =
      "a,abbr,b,cite,code,dfn,em,i,kbd,mark,s,samp,small,strong,tt,u,var";
  private static final String BLOCKS = "blockquote,div,dl,h4,h5,hr,ol,p,pre,table,ul";
  private static final String ELEMENTS =
      INLINE + "," + BLOCKS + ",br,img,span,sub,sup,li,dt,dd,caption,thead,tbody,tfoot,tr,th,td";

  /** An {@code id} is left out, because every stub would repeat it. */
  private static final Safelist SAFE =
      new Safelist()
          .addTags(ELEMENTS.split(",", -1))
          .addAttributes(":all", "class")
          .addAttributes("a", "href", "target")
          .addAttributes("img", "src", "alt", "width", "height")
          .addAttributes("ol", "start", "type")
          .addAttributes("td", "colspan", "rowspan")
          .addAttributes("th", "colspan", "rowspan", "scope")
          .addProtocols("a", "href", "http", "https", "ftp", "mailto")
          .addProtocols("img", "src", "http", "https")
          .preserveRelativeLinks(true);

  /** In a comment, {@code List<T>} and {@code a && b} are text. A browser would lose them. */
  private static final Pattern STRAY =
      Pattern.compile(
          "(?i)&(?!#?\\w++;)|<(?!!--(?s:.*?)-->|/?(?:h[1-6]|"
              + ELEMENTS.replace(',', '|')
              + ")(?:\\s++[\\w-]++(?:\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"'<>]++))?+)*+\\s*+/?>)");

  /** So is {@code List<B>}, unless an end tag follows. */
  private static final Pattern UNCLOSED =
      Pattern.compile("(?is)<(?=(" + INLINE.replace(',', '|') + ")>(?!.*?</\\1\\s*>))");

  /** The elements that doclint refuses where they stand. They give way to their contents. */
  private static final Evaluator MISPLACED =
      QueryParser.parse(
          String.join(
              ",",
              ":not(body,blockquote,dd,div,li,td,th) > :is(" + BLOCKS + ")",
              INLINE.replaceAll("\\w+", "$0 $0") + ",code tt,tt code,pre :is(img,small,sub,sup)",
              ":not(ol,ul) > li,:not(dl) > :is(dt,dd),h5:not(h4 ~ h5)",
              ":not(table) > :is(caption,thead,tbody,tfoot)",
              ":not(thead,tbody,tfoot) > tr,:not(tr) > :is(td,th)",
              ":is(ol,ul):has(> :not(li)),dl:has(> :not(dt,dd))",
              ":is(ol,ul,dl,table,thead,tbody,tfoot,tr):matchesOwn(\\S)",
              ":not(body,br,hr,img,li,td,th):not(:has(*)):not(:matches(\\S))"));

  private Html() {}

  /** Returns plain text as HTML that shows exactly that text. */
  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** Returns the text that a browser would show. */
  static String text(String html) {
    return parse(html).text();
  }

  /** Returns a body that runs no script, and whose elements nest as doclint demands. */
  static Element clean(String html) {
    Document parsed = parse(UNCLOSED.matcher(html).replaceAll("&lt;"));
    // A method's own name is a heading of level 3.
    parsed.select("h1,h2,h3").tagName("h4");
    parsed.select("h6").tagName("h5");
    Document document = new Cleaner(SAFE).clean(parsed);
    document.outputSettings().prettyPrint(false).escapeMode(Entities.EscapeMode.xhtml);
    Element body = document.body();
    body.nodeStream(TextNode.class).forEach(text -> text.text(printable(text.getWholeText())));
    for (Element misplaced; (misplaced = body.selectFirst(MISPLACED)) != null; ) {
      misplaced.unwrap();
    }
    body.select("img:not([alt])").attr("alt", "");
    body.select("table:not(:has(> caption))").prepend("<caption>&nbsp;</caption>");
    body.select("a[href]").stream()
        .filter(link -> !isUri(link.attr("href")))
        .forEach(link -> link.removeAttr("href"));
    return body;
  }

  /** Replaces the characters that doclint refuses by spaces. */
  static String printable(String text) {
    StringBuilder printable = new StringBuilder();
    text.codePoints()
        .map(
            c ->
                c == '\n'
                        || !(Strings.isUnprintable(c)
                            || Character.getType(c) == Character.SURROGATE)
                    ? c
                    : ' ')
        .forEach(printable::appendCodePoint);
    return printable.toString();
  }

  private static Document parse(String html) {
    String escaped = STRAY.matcher(html).replaceAll(stray -> escape(stray.group()));
    // Relative links pass the safelist only if there is something for them to be relative to.
    return Jsoup.parseBodyFragment(escaped, "https://localhost/");
  }

  /** Doclint reads an address as it is written, and there an at-sign has become an entity. */
  private static boolean isUri(String address) {
    try {
      return !new URI(address.replace("@", "&#64;")).toString().isEmpty();
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
