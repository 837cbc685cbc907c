package dev.opsmith.processor.write;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The attributes that doclint accepts and that cannot run a script. An {@code id} is not one: every
 * stub would repeat it.
 */
final class Attributes {
  /**
   * One attribute, after its white space: the name, and the value with its quotes if it has one.
   */
  static final String SYNTAX =
      "\\s++([\\w-]++)(?:\\s*+=\\s*+(\"[^\"]*+\"|'[^']*+'|[^\\s\"'<>]++))?+";

  private static final Pattern ATTRIBUTE = Pattern.compile(SYNTAX);

  /**
   * An address that is relative or has a harmless scheme. A browser decodes entities before it
   * looks for the scheme, so none may stand where a scheme could.
   */
  private static final Pattern HARMLESS_ADDRESS =
      Pattern.compile("(?is)(?:https?|ftp|mailto):.*|[^:&/?#]*+(?:[/?#].*)?");

  /** A style with no escapes, and no functions but colours, so that it cannot hold an address. */
  private static final Pattern HARMLESS_STYLE =
      Pattern.compile("(?i)(?:(?:rgb|hsl)a?\\([\\w\\s.,%/]*+\\)|[^(&\\\\])*+");

  private static final String DOC_ROOT = "{@docRoot}";
  private static final Set<String> EVERYWHERE = Set.of("class", "style");
  private static final Map<String, Set<String>> BY_ELEMENT =
      Map.of(
          "a", Set.of("href", "target"),
          "img", Set.of("src", "alt", "width", "height"),
          "ol", Set.of("start", "type"),
          "td", Set.of("colspan", "rowspan"),
          "th", Set.of("colspan", "rowspan", "scope"));

  private Attributes() {}

  /** Those of an element's attributes that can stay, each after a space. */
  static String keep(String element, String written) {
    Map<String, String> kept = new LinkedHashMap<>();
    for (Matcher attribute = ATTRIBUTE.matcher(written); attribute.find(); ) {
      String name = attribute.group(1).toLowerCase(Locale.ROOT);
      if (attribute.group(2) != null
          && (EVERYWHERE.contains(name)
              || BY_ELEMENT.getOrDefault(element, Set.of()).contains(name))) {
        String value = attribute.group(2).replaceAll("^[\"']|[\"']$", "");
        String root = value.startsWith(DOC_ROOT) ? DOC_ROOT : "";
        String rest =
            Html.escapeButEntities(value.substring(root.length())).replace("\"", "&quot;");
        if (isHarmless(name, value) && (!name.equals("href") || isUri(rest))) {
          kept.putIfAbsent(name, root + rest);
        }
      }
    }
    if (element.equals("img")) {
      kept.putIfAbsent("alt", "");
    }
    return kept.entrySet().stream()
        .map(each -> " " + each.getKey() + "=\"" + each.getValue() + "\"")
        .collect(Collectors.joining());
  }

  private static boolean isHarmless(String name, String value) {
    return switch (name) {
      case "href", "src" -> HARMLESS_ADDRESS.matcher(value).matches();
      case "style" -> HARMLESS_STYLE.matcher(value).matches();
      default -> true;
    };
  }

  private static boolean isUri(String text) {
    try {
      return !new URI(text).toString().isEmpty();
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
