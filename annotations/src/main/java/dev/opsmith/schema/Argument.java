package dev.opsmith.schema;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One argument of a {@link Schema}. */
public final class Argument {
  private final String name;
  private final Type type;
  private final @Nullable String defaultValue;
  private final boolean keywordOnly;

  Argument(String name, Type type, @Nullable String defaultValue, boolean keywordOnly) {
    this.name = name;
    this.type = type;
    this.defaultValue = defaultValue;
    this.keywordOnly = keywordOnly;
  }

  /** Returns the name by which a caller passes the argument. */
  public String name() {
    return name;
  }

  /** Returns the argument's type. */
  public Type type() {
    return type;
  }

  /** Returns the default value as it is written in the schema, if there is one. */
  public Optional<String> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  /** Returns whether the argument comes after the schema's {@code *}. */
  public boolean isKeywordOnly() {
    return keywordOnly;
  }

  /**
   * Returns whether the argument receives a result, which is true if it is both keyword-only and
   * mutable.
   */
  public boolean isOut() {
    return keywordOnly && type.isMutable();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Argument that
        && name.equals(that.name)
        && type.equals(that.type)
        && Objects.equals(defaultValue, that.defaultValue)
        && keywordOnly == that.keywordOnly;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, defaultValue, keywordOnly);
  }

  @Override
  public String toString() {
    return type + " " + name + (defaultValue == null ? "" : "=" + defaultValue);
  }
}
