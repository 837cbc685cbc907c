package dev.opsmith.processor.write;

import dev.opsmith.processor.model.InlineTags;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kernel's Javadoc, taken apart. Each text is as its author wrote it. */
record KernelComment(String description, List<Tag> tags) {
  private static final Pattern TAG_OR_INLINE =
      Pattern.compile("\\{@|^[ \\t]*@([A-Za-z]+)(?=\\s|$)", Pattern.MULTILINE);

  /**
   * A block tag.
   *
   * @param subject the parameter of a {@code param} or the exception of a {@code throws}
   */
  record Tag(String name, String subject, String text) {
    boolean isThrows() {
      return name.equals("throws") || name.equals("exception");
    }
  }

  static KernelComment parse(String javadoc) {
    List<String> names = new ArrayList<>(List.of(""));
    List<String> texts = new ArrayList<>();
    Matcher matcher = TAG_OR_INLINE.matcher(javadoc);
    int start = 0;
    for (int from = 0; matcher.find(from); ) {
      if (matcher.group(1) == null) {
        from = Math.max(matcher.end(), InlineTags.end(javadoc, matcher.start()));
      } else {
        texts.add(javadoc.substring(start, matcher.start()).strip());
        names.add(matcher.group(1));
        from = start = matcher.end();
      }
    }
    texts.add(javadoc.substring(start).strip());
    List<Tag> tags = new ArrayList<>();
    for (int i = 1; i < names.size(); i++) {
      tags.add(tag(names.get(i), texts.get(i)));
    }
    return new KernelComment(texts.get(0), tags);
  }

  /** The text of the first tag of this name; empty if there is none. */
  String first(String name) {
    return text(name, "");
  }

  String parameter(String name) {
    return text("param", name);
  }

  private String text(String name, String subject) {
    return tags.stream()
        .filter(tag -> tag.name().equals(name) && tag.subject().equals(subject))
        .map(Tag::text)
        .findFirst()
        .orElse("");
  }

  private static Tag tag(String name, String text) {
    if (!List.of("param", "throws", "exception").contains(name)) {
      return new Tag(name, "", text);
    }
    String[] words = text.split("\\s+", 2);
    return new Tag(name, words[0], words.length == 1 ? "" : words[1]);
  }
}
