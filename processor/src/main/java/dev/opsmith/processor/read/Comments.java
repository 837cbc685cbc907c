package dev.opsmith.processor.read;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes traditional Javadoc of a comment of either kind, whichever compiler read it. */
final class Comments {
  private static final Pattern DEPRECATED =
      Pattern.compile("(?ms)^[ \\t]*@deprecated\\b.*?(?=^[ \\t]*@\\p{Alpha}|\\z)");

  private Comments() {}

  /**
   * Gives a method's comment the deprecation tag of the nearest class around it, if it has none.
   */
  static String withDeprecationOf(List<String> classComments, String javadoc) {
    return DEPRECATED.matcher(javadoc).find()
        ? javadoc
        : classComments.stream()
            .flatMap(each -> DEPRECATED.matcher(each).results())
            .findFirst()
            .map(tag -> (javadoc + "\n" + tag.group()).strip())
            .orElse(javadoc);
  }

  static String toJavadoc(@Nullable String text, boolean isMarkdown) {
    return text == null ? "" : isMarkdown ? MarkdownComment.toJavadoc(text) : tidy(text);
  }

  /**
   * Asks {@code Elements} about an element, or {@code DocTrees} about a path. Their method for this
   * came with Markdown comments in JDK 23, so it is called by reflection.
   */
  static <S, T> boolean isMarkdown(Class<S> api, S service, Class<T> parameter, T method) {
    try {
      Object kind = api.getMethod("getDocCommentKind", parameter).invoke(service, method);
      return String.valueOf(kind).equals("END_OF_LINE");
    } catch (ReflectiveOperationException beforeMarkdown) {
      return false;
    }
  }

  /** Compilers differ in the white space that they leave in a comment. */
  private static String tidy(String javadoc) {
    List<String> lines = javadoc.strip().lines().toList();
    if (lines.size() < 2) {
      return String.join("", lines);
    }
    String rest = lines.stream().skip(1).collect(Collectors.joining("\n"));
    return lines.get(0).strip() + "\n" + rest.stripIndent();
  }
}
