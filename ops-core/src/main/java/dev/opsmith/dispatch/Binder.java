package dev.opsmith.dispatch;

import dev.opsmith.declaration.Defaults;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches a call's arguments to a schema: one converted value for each, defaults filled in. */
final class Binder {
  private static final Object REQUIRED = new Object();

  private final Schema schema;
  private final Argument[] arguments;
  private final List<String> names = new ArrayList<>();
  private final int positionalCount;

  /** Converted anew for each call, since a kernel may write to an array that it is given. */
  private final @Nullable Object[] defaults;

  Binder(Schema schema) {
    this.schema = schema;
    this.arguments = schema.arguments().toArray(new Argument[0]);
    this.defaults = new Object[arguments.length];
    int positional = 0;
    for (int i = 0; i < defaults.length; i++) {
      Argument argument = arguments[i];
      String text = argument.defaultValue().orElse(null);
      defaults[i] = text == null ? REQUIRED : Defaults.value(argument.type(), text);
      names.add(argument.name());
      positional += argument.isKeywordOnly() ? 0 : 1;
    }
    this.positionalCount = positional;
  }

  @Nullable Object[] bindPositional(@Nullable Object[] given) {
    if (given.length > positionalCount) {
      String keywords =
          positionalCount == names.size()
              ? ""
              : "; pass " + names.subList(positionalCount, names.size()) + " with callNamed";
      throw refused(
          "got "
              + given.length
              + " arguments by position, and takes at most "
              + positionalCount
              + keywords);
    }
    return bindAll(given);
  }

  /** Binds arguments in the schema's order, past the {@code *} too. */
  @Nullable Object[] bindAll(@Nullable Object[] given) {
    @Nullable Object[] bound = new Object[defaults.length];
    for (int i = 0; i < bound.length; i++) {
      bound[i] = convert(i, i < given.length ? given[i] : defaults[i]);
    }
    return bound;
  }

  @Nullable Object[] bindNamed(Map<String, ? extends @Nullable Object> given) {
    @Nullable Object[] ordered = defaults.clone();
    for (Map.Entry<String, ? extends @Nullable Object> entry : given.entrySet()) {
      int index = names.indexOf(entry.getKey());
      if (index < 0) {
        List<String> nearest = Spelling.nearest(String.valueOf(entry.getKey()), names);
        throw refused(
            "there is no argument '"
                + entry.getKey()
                + "'"
                + (nearest.isEmpty() ? "" : "; did you mean '" + nearest.get(0) + "'?"));
      }
      ordered[index] = entry.getValue();
    }
    return bindAll(ordered);
  }

  private @Nullable Object convert(int index, @Nullable Object value) {
    Argument argument = arguments[index];
    if (value == REQUIRED) {
      throw refused(
          "argument '"
              + argument.name()
              + "' is missing"
              + (argument.isKeywordOnly()
                  ? "; it is keyword-only, so pass it with callNamed"
                  : ""));
    }
    Object converted = value == null ? null : Conversions.convert(argument.type(), value);
    if (converted == null && !(value == null && argument.type().isOptional())) {
      throw refused(
          "argument '"
              + argument.name()
              + "' must be "
              + argument.type().plain()
              + ", but is "
              + Conversions.describe(value));
    }
    return converted;
  }

  private IllegalArgumentException refused(String fault) {
    return new IllegalArgumentException(schema.name() + ": " + fault + "\n  schema: " + schema);
  }
}
