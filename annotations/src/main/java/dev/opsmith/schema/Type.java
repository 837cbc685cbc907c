package dev.opsmith.schema;

import dev.opsmith.syntax.Cursor;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The type of an argument or a return: {@code Tensor(a!)}, {@code int[2]?}, {@code Tensor?[]}.
 *
 * <p>A type prints as it was spelled, but {@code SymInt}, {@code SymFloat} and {@code SymBool}
 * equal {@code int}, {@code float} and {@code bool}. Likewise {@code Tensor[](a!)} equals {@code
 * Tensor(a!)[]}.
 */
public final class Type {
  /** What a value, or each element of a list, is. More kinds may be added. */
  public enum Kind {
    /** A tensor. */
    TENSOR("Tensor"),
    /** A whole number; {@code SymInt} too. */
    INT("int"),
    /** A floating-point number; {@code SymFloat} too. */
    FLOAT("float"),
    /** A truth value; {@code SymBool} too. */
    BOOL("bool"),
    /** A text, or the name of an enum's constant. */
    STRING("str"),
    /** A number of any kind, or a truth value. */
    SCALAR("Scalar"),
    /** A dtype. */
    SCALAR_TYPE("ScalarType"),
    /** How a tensor is stored: strided or sparse. */
    LAYOUT("Layout"),
    /** The order of a result's elements in storage. */
    MEMORY_FORMAT("MemoryFormat"),
    /** Where a tensor lives. */
    DEVICE("Device"),
    /** A source of random numbers. */
    GENERATOR("Generator"),
    /** A complex number. It has no Java type. */
    COMPLEX("complex"),
    /** A device's number. It has no Java type. */
    DEVICE_INDEX("DeviceIndex"),
    /** A dimension's name. It has no Java type. */
    DIMNAME("Dimname"),
    /** A way to quantize. It has no Java type. */
    Q_SCHEME("QScheme"),
    /** PyTorch's untyped storage. It has no Java type. */
    STORAGE("Storage"),
    /** A device's queue of work. It has no Java type. */
    STREAM("Stream");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    /** Returns the kind's name in a schema. */
    @Override
    public String toString() {
      return spelling;
    }
  }

  /** What the brackets of a list say. A length of 0 stands for none. */
  record Brackets(boolean elementOptional, int length) {
    @Override
    public String toString() {
      return (elementOptional ? "?[" : "[") + (length > 0 ? length : "") + "]";
    }
  }

  private final Kind kind;
  private final String spelling;
  private final @Nullable Alias alias;
  private final boolean aliasFollowsBrackets;
  private final @Nullable Brackets brackets;
  private final boolean optional;

  Type(
      Kind kind,
      String spelling,
      @Nullable Alias alias,
      boolean aliasFollowsBrackets,
      @Nullable Brackets brackets,
      boolean optional) {
    this.kind = kind;
    this.spelling = spelling;
    this.alias = alias;
    this.aliasFollowsBrackets = aliasFollowsBrackets;
    this.brackets = brackets;
    this.optional = optional;
  }

  /**
   * Reads a type.
   *
   * @throws IllegalArgumentException with the column and the cause, if the text is not one
   */
  public static Type parse(String text) {
    Cursor cursor = new Cursor(text);
    Type type = new TypeParser(cursor).type();
    cursor.expectEnd();
    return type;
  }

  /** Returns the kind of the value or, for a list, of its elements. */
  public Kind kind() {
    return kind;
  }

  /** Returns whether the value is a list. */
  public boolean isList() {
    return brackets != null;
  }

  /** Returns the 2 of {@code int[2]}. */
  public OptionalInt length() {
    return brackets == null || brackets.length() == 0
        ? OptionalInt.empty()
        : OptionalInt.of(brackets.length());
  }

  /** Returns whether the value may be {@code None}. */
  public boolean isOptional() {
    return optional;
  }

  /** Returns whether the value is a list whose elements may be {@code None}. */
  public boolean isElementOptional() {
    return brackets != null && brackets.elementOptional();
  }

  /** Returns the alias annotation, the {@code a!} of {@code Tensor(a!)}. */
  public Optional<Alias> alias() {
    return Optional.ofNullable(alias);
  }

  /** Returns whether the operator writes to the value. */
  public boolean isMutable() {
    return alias != null && alias.isMutable();
  }

  /** Returns this type without an alias annotation, and with {@code SymInt} spelled {@code int}. */
  public Type plain() {
    return new Type(kind, kind.toString(), null, false, brackets, optional);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Type that
        && kind == that.kind
        && optional == that.optional
        && Objects.equals(alias, that.alias)
        && Objects.equals(brackets, that.brackets);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.toString(), optional, alias, brackets);
  }

  @Override
  public String toString() {
    String annotation = alias == null ? "" : alias.spelling();
    String list = brackets == null ? "" : brackets.toString();
    return spelling
        + (aliasFollowsBrackets ? list + annotation : annotation + list)
        + (optional ? "?" : "");
  }
}
