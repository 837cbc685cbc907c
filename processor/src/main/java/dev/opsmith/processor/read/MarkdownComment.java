package dev.opsmith.processor.read;

import dev.opsmith.processor.model.InlineTags;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.InlineParserContext;
import org.commonmark.parser.Parser;
import org.commonmark.parser.beta.LinkInfo;
import org.commonmark.parser.beta.LinkResult;
import org.commonmark.parser.beta.Scanner;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Markdown comment into a traditional one with the same meaning, so that the stubs and the
 * listing have one kind to deal with. The result is still the user's text, and is not yet safe.
 */
final class MarkdownComment {
  private static final List<Extension> TABLES = List.of(TablesExtension.create());
  private static final HtmlRenderer RENDERER = HtmlRenderer.builder().extensions(TABLES).build();

  /** The start of an inline tag, or a block tag with its subject if it takes one. */
  private static final Pattern TAG =
      Pattern.compile(
          "\\{@|^[ \\t]*+@(?:(?:param|throws|exception)\\s++\\S++|[A-Za-z]++(?=\\s|$))",
          Pattern.MULTILINE);

  /** A class or a member. The capital letter or the hash tells it from the index in a[i]. */
  private static final Pattern ELEMENT =
      Pattern.compile("(?=.*[A-Z#])[\\w$./]*+(?:#[\\w$]++)?(?:\\([^()]*+\\))?");

  /** Stands on both sides of an inline tag's number, while the text around it is rendered. */
  private static final String MARK = "\uFFFC";

  private static final Pattern MARKED_TAG = Pattern.compile(MARK + "([0-9]++)" + MARK);

  private final List<String> inlineTags = new ArrayList<>();

  private final Parser parser =
      Parser.builder()
          .extensions(TABLES)
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .linkProcessor(this::linkToElement)
          .build();

  private MarkdownComment() {}

  static String toJavadoc(String markdown) {
    return new MarkdownComment().convert(markdown.replace(MARK, ""));
  }

  /** The description and the text of each block tag are Markdown documents of their own. */
  private String convert(String markdown) {
    BitSet code = codeIn(markdown);
    StringBuilder javadoc = new StringBuilder();
    StringBuilder section = new StringBuilder();
    Matcher tag = TAG.matcher(markdown);
    int done = 0;
    for (int from = 0; tag.find(from); from = Math.max(done, tag.end())) {
      boolean isInline = tag.group().startsWith("{");
      int end = isInline ? InlineTags.end(markdown, tag.start()) : tag.end();
      if (end < 0 || code.get(tag.end() - 1)) {
        continue;
      }
      section.append(markdown, done, tag.start());
      if (isInline) {
        section.append(MARK).append(inlineTags.size()).append(MARK);
        inlineTags.add(markdown.substring(tag.start(), end));
      } else {
        javadoc.append(render(section)).append('\n').append(tag.group().strip()).append(' ');
        section.setLength(0);
      }
      done = end;
    }
    section.append(markdown, done, markdown.length());
    return javadoc.append(render(section)).toString().strip();
  }

  private String render(StringBuilder section) {
    // The spaces that align a block tag's text do not make it a block of code.
    Node document = parser.parse(section.toString().stripLeading());
    document.accept(new HeadingLevels());
    String html =
        RENDERER
            .render(document)
            .replaceFirst("(?s)\\A<p>(.*?)</p>", "$1")
            .replace("@", "&#64;")
            .strip();
    return MARKED_TAG
        .matcher(html)
        .replaceAll(
            mark -> Matcher.quoteReplacement(inlineTags.get(Integer.parseInt(mark.group(1)))));
  }

  /** The offsets that lie in code, where an at-sign starts no tag. */
  private BitSet codeIn(String markdown) {
    BitSet offsets = new BitSet();
    parser
        .parse(markdown)
        .accept(
            new AbstractVisitor() {
              @Override
              protected void visitChildren(Node node) {
                if (node instanceof Code
                    || node instanceof FencedCodeBlock
                    || node instanceof IndentedCodeBlock) {
                  node.getSourceSpans()
                      .forEach(
                          span ->
                              offsets.set(
                                  span.getInputIndex(), span.getInputIndex() + span.getLength()));
                }
                super.visitChildren(node);
              }
            });
    return offsets;
  }

  /** Turns {@code [List]} and {@code [text][List]} into link tags. */
  private @Nullable LinkResult linkToElement(
      LinkInfo link, Scanner scanner, InlineParserContext context) {
    boolean hasText = !Objects.requireNonNullElse(link.label(), "").isEmpty();
    String target = hasText ? link.label() : link.text();
    if (link.destination() != null
        || context.getDefinition(LinkReferenceDefinition.class, target) != null
        || !ELEMENT.matcher(target).matches()) {
      return LinkResult.none();
    }
    String reference = target.replace("\\", "");
    String label =
        hasText
            ? render(new StringBuilder(link.text())).replace("{", "&#123;").replace("}", "&#125;")
            : "";
    inlineTags.add(
        hasText ? "{@linkplain " + reference + " " + label + "}" : "{@link " + reference + "}");
    return LinkResult.replaceWith(
        new Text(MARK + (inlineTags.size() - 1) + MARK), scanner.position());
  }

  /** Puts headings below that of the method, without skipping a level, as doclint asks. */
  private static final class HeadingLevels extends AbstractVisitor {
    private static final int METHOD = 3;
    private static final int DEEPEST = 6;

    private int previous = METHOD;

    @Override
    public void visit(Heading heading) {
      previous = Math.min(Math.min(METHOD + heading.getLevel(), previous + 1), DEEPEST);
      heading.setLevel(previous);
    }
  }
}
