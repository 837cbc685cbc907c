package dev.opsmith.declaration;

import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Literal;
import dev.opsmith.syntax.Strings;
import dev.opsmith.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a default means. Stubs and calls by name both ask here, so they cannot disagree. */
public final class Defaults {
  /** ATen's name for the reduction that takes the mean. */
  private static final String MEAN = "Mean";

  private Defaults() {}

  /**
   * The value of a default that has been checked: null, a {@code Long}, {@code Double}, {@code
   * Boolean}, {@code String} or {@link NamedConstant}, or a list of numbers or booleans.
   */
  public static @Nullable Object value(Type type, String text) {
    Literal literal = Literal.parse(text);
    return literal instanceof Literal.None ? null : value(type, literal).orElseThrow();
  }

  /** The {@link #value} of a default that has not been checked; null if it is a mistake. */
  public static @Nullable Object valueIfValid(Type type, String text) {
    try {
      return value(type, Literal.parse(text)).orElse(null);
    } catch (SyntaxException e) {
      return null;
    }
  }

  /**
   * Respells what a {@code @Default} says as PyTorch's parser can read it, on one line. Text that
   * is a mistake comes back as it is.
   */
  public static String respell(Type type, String written) {
    String text = written.strip();
    Literal literal;
    try {
      literal = Literal.parse(text);
    } catch (SyntaxException e) {
      return text;
    }
    if (literal instanceof Literal.Text string) {
      boolean isPortable =
          text.codePoints().noneMatch(Strings::isUnprintable)
              && !Pattern.compile("\\\\[br]").matcher(text).find();
      return isPortable ? text : Strings.quote(string.value());
    }
    return NamedConstant.of(type.kind(), literal)
        .map(constant -> constant.spelling(text))
        .orElseGet(() -> fromJava(text));
  }

  /** The value of a literal other than {@code None}; empty if it is not of this type. */
  static Optional<Object> value(Type type, Literal literal) {
    if (!type.isList()) {
      return element(type.kind(), literal);
    }
    if (!takesListDefault(type)) {
      return Optional.empty();
    }
    if (!(literal instanceof Literal.Items list)) {
      return type.length().isEmpty()
          ? Optional.empty()
          : element(type.kind(), literal)
              .map(one -> Collections.nCopies(type.length().getAsInt(), one));
    }
    List<Object> values = new ArrayList<>();
    for (Literal item : list.items()) {
      element(type.kind(), item).ifPresent(values::add);
    }
    return values.size() == list.items().size() ? Optional.of(values) : Optional.empty();
  }

  /** PyTorch's parser takes a list as the default of these alone. */
  static boolean takesListDefault(Type type) {
    return switch (type.kind()) {
      case INT, FLOAT, BOOL -> !type.isOptional();
      default -> false;
    };
  }

  private static Optional<Object> element(Type.Kind kind, Literal literal) {
    Object value = plainValue(literal);
    boolean isNumber = value instanceof Number;
    return switch (kind) {
      case INT ->
          literal instanceof Literal.Named named && named.name().equals(MEAN)
              ? Optional.of(1L)
              : valueIf(value instanceof Long, value);
      case FLOAT -> isNumber ? Optional.of(((Number) value).doubleValue()) : Optional.empty();
      case BOOL -> valueIf(value instanceof Boolean, value);
      case SCALAR -> valueIf(isNumber || value instanceof Boolean, value);
      case STRING -> valueIf(value instanceof String, value);
      case DEVICE -> valueIf(value.equals("cpu"), value);
      default -> NamedConstant.of(kind, literal).map(constant -> constant);
    };
  }

  private static Object plainValue(Literal literal) {
    if (literal instanceof Literal.Whole whole) {
      return whole.value();
    } else if (literal instanceof Literal.Real real) {
      return real.value();
    } else if (literal instanceof Literal.Bool bool) {
      return bool.value();
    } else if (literal instanceof Literal.Text text) {
      return text.value();
    }
    return literal;
  }

  private static Optional<Object> valueIf(boolean fits, Object value) {
    return fits ? Optional.of(value) : Optional.empty();
  }

  private static String fromJava(String text) {
    return text.replaceAll("\\p{javaWhitespace}+", " ")
        .replaceAll("\\btrue\\b", "True")
        .replaceAll("\\bfalse\\b", "False")
        .replaceAll("\\bnull\\b", "None");
  }
}
