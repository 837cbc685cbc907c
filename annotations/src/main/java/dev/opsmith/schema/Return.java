package dev.opsmith.schema;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of the values that a {@link Schema} returns. */
public final class Return {
  private final @Nullable String name;
  private final Type type;

  Return(@Nullable String name, Type type) {
    this.name = name;
    this.type = type;
  }

  /**
   * Returns the name of the return value if it has one, such as {@code values} in {@code Tensor
   * values}.
   */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Returns the value's type. */
  public Type type() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Return that
        && Objects.equals(name, that.name)
        && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type);
  }

  @Override
  public String toString() {
    return name == null ? type.toString() : type + " " + name;
  }
}
