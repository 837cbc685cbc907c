package dev.opsmith.declaration;

import dev.opsmith.syntax.Names;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a name such as {@code acme::shift.Scalar}.
 *
 * @param overload empty for the unnamed overload
 */
public record QualifiedName(String namespace, String operator, String overload) {
  private static final Pattern PARTS = Pattern.compile("([^:.]+)::([^:.]+)(?:\\.([^:.]+))?");

  /** Returns nothing if no overload could have this name. */
  public static Optional<QualifiedName> parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    QualifiedName name =
        new QualifiedName(
            parts.group(1), parts.group(2), Objects.requireNonNullElse(parts.group(3), ""));
    boolean isValid =
        Names.isWellFormed(name.namespace)
            && Names.isWellFormed(name.operator)
            && NameRules.isOverloadName(name.overload);
    return isValid ? Optional.of(name) : Optional.empty();
  }

  @Override
  public String toString() {
    return namespace + "::" + operator + (overload.isEmpty() ? "" : "." + overload);
  }
}
