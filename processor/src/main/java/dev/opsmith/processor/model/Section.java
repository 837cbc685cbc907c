package dev.opsmith.processor.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The packages that one library's build sees. It is all of them, unless an option sets some apart
 * to be built as if they were compiled alone.
 *
 * @param root the package that was set apart with those below it, or empty for the rest
 */
public record Section(String root, List<String> allRoots) {
  public static final String OPTION = "opsmith.separatePackages";

  /** Returns the section of the remaining packages first. */
  public static List<Section> of(Map<String, String> options) {
    List<String> roots =
        Stream.of(Objects.requireNonNullElse(options.get(OPTION), "").split(",", -1))
            .map(String::strip)
            .filter(each -> !each.isEmpty())
            .distinct()
            .toList();
    return Stream.concat(Stream.of(""), roots.stream())
        .map(root -> new Section(root, roots))
        .toList();
  }

  /** Takes the qualified name of a package or a class. */
  public boolean contains(String name) {
    return allRoots.stream()
        .filter(each -> (name + ".").startsWith(each + "."))
        .max(Comparator.comparing(String::length))
        .orElse("")
        .equals(root);
  }

  public boolean isSetApart() {
    return !root.isEmpty();
  }
}
