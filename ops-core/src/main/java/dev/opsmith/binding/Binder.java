package dev.opsmith.binding;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.declaration.Defaults;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.syntax.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Matches a call's arguments to a schema: one converted value for each, defaults filled in. */
public final class Binder {
  private static final Object REQUIRED = new Object();

  private final Schema schema;
  private final Argument[] arguments;
  private final List<String> names = new ArrayList<>();
  private final int positionalCount;

  /** The class of a value that needs no conversion; for a tensor, any subclass will do too. */
  private final Class<?>[] ready;

  /** Converted anew for each call, since a kernel may write to an array that it is given. */
  private final @Nullable Object[] defaults;

  public Binder(Schema schema) {
    this.schema = schema;
    this.arguments = schema.arguments().toArray(new Argument[0]);
    this.defaults = new Object[arguments.length];
    this.ready = new Class<?>[arguments.length];
    int positional = 0;
    for (int i = 0; i < defaults.length; i++) {
      Argument argument = arguments[i];
      String text = argument.defaultValue().orElse(null);
      defaults[i] = text == null ? REQUIRED : Defaults.value(argument.type(), text);
      names.add(argument.name());
      ready[i] = Conversions.readyClass(argument.type());
      positional += argument.isKeywordOnly() ? 0 : 1;
    }
    this.positionalCount = positional;
  }

  public @Nullable Object[] bindPositional(@Nullable Object[] given) {
    if (given.length > positionalCount) {
      String keywords =
          positionalCount == names.size()
              ? ""
              : "; pass " + names.subList(positionalCount, names.size()) + " with callNamed";
      throw refused(
          "got %s arguments by position, and takes at most %s%s"
              .formatted(given.length, positionalCount, keywords));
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

  /** Does {@link #bindAll} in the array itself, if that has every argument. */
  public @Nullable Object[] bindInPlace(@Nullable Object[] given) {
    if (given.length != defaults.length) {
      return bindAll(given);
    }
    for (int i = 0; i < given.length; i++) {
      Object converted = convert(i, given[i]);
      if (converted != given[i]) {
        given[i] = converted;
      }
    }
    return given;
  }

  public @Nullable Object[] bindNamed(Map<String, ? extends @Nullable Object> given) {
    @Nullable Object[] ordered = defaults.clone();
    for (Map.Entry<String, ? extends @Nullable Object> entry : given.entrySet()) {
      ordered[position(entry.getKey())] = entry.getValue();
    }
    return bindAll(ordered);
  }

  public List<String> names() {
    return names;
  }

  public int position(String name) {
    int index = names.indexOf(name);
    if (index < 0) {
      List<String> nearest = Spelling.nearest(String.valueOf(name), names);
      throw refused(
          "there is no argument '%s'%s"
              .formatted(
                  name, nearest.isEmpty() ? "" : "; did you mean '" + nearest.get(0) + "'?"));
    }
    return index;
  }

  /** The value of an argument that is left out, which is refused if it has no default. */
  public @Nullable Object defaultOf(int index) {
    return convert(index, defaults[index]);
  }

  /** The first argument that is not among these and differs from its default; null if none does. */
  public @Nullable String firstSetBeyond(List<String> known, @Nullable Object[] bound) {
    for (int i = 0; i < bound.length; i++) {
      if (defaults[i] != REQUIRED
          && !known.contains(names.get(i))
          && !Objects.deepEquals(convert(i, defaults[i]), bound[i])) {
        return names.get(i);
      }
    }
    return null;
  }

  public @Nullable Object convert(int index, @Nullable Object value) {
    Class<?> wanted = ready[index];
    if (value != null
        && (value.getClass() == wanted || (wanted == Tensor.class && value instanceof Tensor))) {
      return value;
    }
    if (value instanceof Integer whole && (wanted == Scalar.class || wanted == Long.class)) {
      return wanted == Long.class ? (Object) whole.longValue() : Scalar.of(whole.longValue());
    }
    return convertSlowly(index, value);
  }

  private @Nullable Object convertSlowly(int index, @Nullable Object value) {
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
          "argument '%s' must be %s, but is %s"
              .formatted(argument.name(), argument.type().plain(), Conversions.describe(value)));
    }
    return converted;
  }

  private IllegalArgumentException refused(String fault) {
    return Refusals.of(schema.name() + ": " + fault + "\n  schema: " + schema);
  }
}
