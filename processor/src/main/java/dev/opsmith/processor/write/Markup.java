package dev.opsmith.processor.write;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * HTML as it is put together, judged by doclint's rules for what may hold what. An element with
 * nothing in it is left out, and a table gets the caption that doclint asks for.
 */
final class Markup {
  private static final Set<String> INLINE =
      words("a abbr b br cite code dfn em i img kbd mark s samp small span strong sub sup u var");
  private static final Set<String> BLOCKS =
      words("blockquote div dl h4 h5 h6 hr ol p pre table ul");
  private static final Set<String> HOLD_BLOCKS = words("body blockquote dd div li td th");

  /** The elements that hold these others, and no text. */
  private static final Map<String, Set<String>> PARTS =
      Map.of(
          "ul", words("li"),
          "ol", words("li"),
          "dl", words("dt dd"),
          "table", words("caption thead tbody tfoot tr"),
          "thead", words("tr"),
          "tbody", words("tr"),
          "tfoot", words("tr"),
          "tr", words("td th"));

  private static final Set<String> HAVE_NO_END = words("br hr img");
  private static final Set<String> NEED_NO_END = words("dd dt li p td th tr");
  private static final Set<String> MAY_BE_EMPTY = words("li td th");
  private static final Set<String> MAY_NEST = words("span sub sup");
  private static final Set<String> NOT_IN_PRE = words("img small sub sup");

  /** An element that has not ended, with the offsets of its start tag and its content. */
  private record Open(String name, int start, int content) {}

  private final StringBuilder html = new StringBuilder();
  private final Deque<Open> open = new ArrayDeque<>();
  private final Set<Open> captioned = new HashSet<>();
  private int heading = 3; // That of a method's own name.
  private boolean isValid = true;

  static boolean isElement(String name) {
    return INLINE.contains(name)
        || BLOCKS.contains(name)
        || PARTS.values().stream().anyMatch(parts -> parts.contains(name));
  }

  static boolean hasNoEnd(String name) {
    return HAVE_NO_END.contains(name);
  }

  /** Takes the attributes as they are to be written, each after a space. */
  void start(String name, String attributes) {
    while (!accepts(name) && NEED_NO_END.contains(innermost())) {
      finish("");
    }
    isValid &= accepts(name) && headingLevel(name) <= heading + 1;
    isValid &= !(INLINE.contains(name) && !MAY_NEST.contains(name) && isInside(name));
    int start = html.length();
    html.append('<').append(name).append(attributes).append('>');
    if (!hasNoEnd(name)) {
      open.push(new Open(name, start, html.length()));
    }
  }

  void end(String name) {
    while (!innermost().equals(name) && NEED_NO_END.contains(innermost())) {
      finish("");
    }
    if (innermost().equals(name)) {
      finish("</" + name + ">");
    } else {
      // Authors end a paragraph that a list has already ended.
      isValid &= name.equals("p");
    }
  }

  /** Takes text that is already escaped, or an inline tag. */
  void text(String text) {
    isValid &= text.isBlank() || !PARTS.containsKey(innermost());
    html.append(text);
  }

  boolean isInside(String name) {
    return open.stream().anyMatch(element -> element.name().equals(name));
  }

  /** Ends what may end unsaid, and returns whether doclint would accept the whole. */
  boolean close() {
    while (NEED_NO_END.contains(innermost())) {
      finish("");
    }
    return isValid && open.isEmpty();
  }

  @Override
  public String toString() {
    return html.toString();
  }

  private void finish(String endTag) {
    Open element = open.pop();
    String name = element.name();
    String content = html.substring(element.content());
    if (content.isBlank() && !MAY_BE_EMPTY.contains(name)) {
      html.delete(element.start(), element.content());
      return;
    }
    if (name.equals("table") && !captioned.remove(element)) {
      html.insert(element.content(), "<caption>&nbsp;</caption>");
    } else if (name.equals("caption") && !open.isEmpty()) {
      captioned.add(open.peek());
    } else if (headingLevel(name) > 0) {
      heading = headingLevel(name);
    }
    html.append(endTag);
  }

  private boolean accepts(String name) {
    String parent = innermost();
    if (PARTS.containsKey(parent)) {
      return PARTS.get(parent).contains(name);
    }
    return INLINE.contains(name)
        ? !(parent.equals("pre") && NOT_IN_PRE.contains(name))
        : BLOCKS.contains(name) && HOLD_BLOCKS.contains(parent);
  }

  private String innermost() {
    return open.isEmpty() ? "body" : open.peek().name();
  }

  private static int headingLevel(String name) {
    return name.matches("h[0-9]") ? name.charAt(1) - '0' : 0;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
