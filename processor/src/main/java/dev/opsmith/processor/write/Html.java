package dev.opsmith.processor.write;

import dev.opsmith.processor.model.InlineTags;
import dev.opsmith.syntax.Strings;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Users' text in generated Javadoc, where it must neither end the comment nor upset doclint. */
final class Html {
  private static final Pattern TAG =
      Pattern.compile(
          "<(?<end>/?)(?<name>\\w++)(?<attributes>(?:"
              + Attributes.SYNTAX
              + ")*+)\\s*+(?<empty>/?)>");

  private final Markup markup = new Markup();
  private final boolean keepsElements;

  private Html(boolean keepsElements) {
    this.keepsElements = keepsElements;
  }

  /** Plain text as Javadoc that shows exactly that text. */
  static String escape(String text) {
    StringBuilder html = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      appendEscaped(html, text, i);
    }
    return html.toString();
  }

  /** The same for text in which character references mean what they say. */
  static String escapeButEntities(String text) {
    StringBuilder html = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      i = appendCharacter(html, text, i);
    }
    return html.toString();
  }

  /**
   * Javadoc from a kernel. Links become code, since they may not resolve from the facade, and
   * markup that doclint would refuse becomes text.
   */
  static String carryOver(String javadoc) {
    Html html = new Html(/* keepsElements= */ true);
    html.copy(javadoc);
    if (!html.markup.close()) {
      html = new Html(/* keepsElements= */ false);
      html.copy(javadoc);
    }
    // What was left out may have stood between a star and a slash.
    return html.markup.toString().replace("*/", "*&#47;").strip();
  }

  private void copy(String javadoc) {
    Matcher tag = TAG.matcher(javadoc);
    for (int i = 0; i < javadoc.length(); ) {
      int endOfInline = javadoc.startsWith("{@", i) ? InlineTags.end(javadoc, i) : -1;
      int endOfComment = javadoc.startsWith("<!--", i) ? javadoc.indexOf("-->", i) : -1;
      if (endOfInline > 0) {
        inline(javadoc.substring(i + 2, endOfInline - 1));
        i = endOfInline;
      } else if (endOfComment > 0) {
        i = endOfComment + "-->".length();
      } else if (keepsElements
          && javadoc.charAt(i) == '<'
          && tag.region(i, javadoc.length()).lookingAt()
          && Markup.isElement(tag.group("name").toLowerCase(Locale.ROOT))) {
        element(tag);
        i = tag.end();
      } else {
        StringBuilder character = new StringBuilder();
        i = appendCharacter(character, javadoc, i);
        markup.text(character.toString());
      }
    }
  }

  private void element(Matcher tag) {
    String name = tag.group("name").toLowerCase(Locale.ROOT);
    boolean isEnd = !tag.group("end").isEmpty();
    if (!isEnd) {
      markup.start(name, Attributes.keep(name, tag.group("attributes")));
    }
    // In HTML, <p/> only starts a paragraph.
    if (!Markup.hasNoEnd(name) && (isEnd || (!tag.group("empty").isEmpty() && !name.equals("p")))) {
      markup.end(name);
    }
  }

  /** An inline tag, given without its braces and its at-sign. */
  private void inline(String tag) {
    String[] parts = tag.split("\\s", 2);
    String body = parts.length == 1 ? "" : parts[1];
    switch (parts[0]) {
      case "code" -> code(body);
      case "snippet" -> {
        markup.start("pre", "");
        code(body.substring(body.indexOf(':') + 1));
        markup.end("pre");
      }
      case "link", "linkplain", "value" -> link(body.strip());
      case "return" -> copy("Returns " + body.strip() + ".");
      case "summary" -> copy(body.strip());
      default -> markup.text(escape(body));
    }
  }

  private void link(String body) {
    String[] parts = body.split("\\s+(?![^(]*\\))", 2);
    if (parts.length == 2) {
      copy(parts[1]);
    } else {
      code(body.replaceFirst("^#", "").replace('#', '.'));
    }
  }

  /** Entities are not read inside a code tag, so text that needs them goes into an element. */
  private void code(String text) {
    boolean needsEntities =
        text.contains("*/")
            || text.contains("\\")
            || text.contains("\n@")
            || text.chars().anyMatch(c -> c != '\n' && Strings.isUnprintable(c));
    if (markup.isInside("code")) {
      markup.text(escape(text));
    } else if (needsEntities) {
      markup.start("code", "");
      markup.text(escape(text));
      markup.end("code");
    } else if (!text.isBlank()) {
      markup.text("{@code " + text + "}");
    }
  }

  /** Appends a character or a reference to one, and returns the offset after it. */
  private static int appendCharacter(StringBuilder html, String text, int index) {
    int end = text.charAt(index) == '&' ? Entities.end(text, index) : -1;
    if (end < 0) {
      appendEscaped(html, text, index);
      return index + 1;
    }
    html.append(text, index, end);
    return end;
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
